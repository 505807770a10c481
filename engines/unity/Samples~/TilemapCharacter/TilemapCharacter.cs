using Loikka;
using UnityEngine;
using UnityEngine.Tilemaps;

/// <summary>Runs and jumps on a Tilemap whose every tile is a solid. The transform is the feet. Loikka's y points down.</summary>
public class TilemapCharacter : MonoBehaviour
{
    public Tilemap ground;
    public string preset = "default";

    World world;
    Body body;
    bool tapped;

    void Start()
    {
        BoundsInt cells = ground.cellBounds;
        Vector3 corner = ground.CellToWorld(new Vector3Int(cells.xMin, cells.yMax, 0));
        var grid = new TileGrid(cells.size.x, cells.size.y, ground.cellSize.y, corner.x, -corner.y) { CellWidth = ground.cellSize.x };
        world = new World(grid, Mathf.RoundToInt(1 / Time.fixedDeltaTime));
        for (int y = cells.yMin; y < cells.yMax; y++)
            for (int x = cells.xMin; x < cells.xMax; x++)
                if (ground.HasTile(new Vector3Int(x, y, 0))) world.Put("solid", new Cell(x - cells.xMin, cells.yMax - 1 - y));
        using (var feel = new Preset(preset)) body = new Body(world, feel, transform.position.x, -transform.position.y);
    }

    // A press can come and go between two fixed ticks.
    void Update() => tapped |= Input.GetButtonDown("Jump");

    void FixedUpdate()
    {
        Buttons held = tapped || Input.GetButton("Jump") ? Buttons.Jump : Buttons.None;
        tapped = false;
        world.Advance();
        View view = body.Step(held.WithAxis(Input.GetAxisRaw("Horizontal")));
        transform.position = new Vector3((float)view.X, (float)-view.Y, transform.position.z);
    }

    void OnDestroy()
    {
        body?.Dispose();
        world?.Dispose();
    }
}
