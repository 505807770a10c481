// Plays the package's samples against stand-ins for the few parts of Unity that they use.
// That checks their use of Loikka, and their axes. It says nothing of Unity itself.
using System;
using System.Reflection;
using UnityEngine;
using UnityEngine.Tilemaps;

static class Samples
{
    static void Send(object to, string message) => to.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(to, null);

    public static void Play()
    {
        var hero = new TilemapCharacter { ground = new Tilemap() };
        hero.transform.position = new Vector3(-3, 2, 0);
        Send(hero, "Start");
        for (int tick = 0; tick < 200; tick++) Send(hero, "FixedUpdate");
        Vector3 at = hero.transform.position;
        Suite.Expect(at.y == -1 && at.x > 3 && at.x < 4, $"the character should stand at the wall, and is at {at.x}, {at.y}");
        Send(hero, "OnDestroy");

        var rig = new FlappingFlight { head = new Transform(), leftHand = new Transform(), rightHand = new Transform() };
        Send(rig, "Start");
        for (int frame = 0; frame < 400; frame++)
        {
            float y = 0.4f * (float)Math.Sin(frame * 0.2);
            rig.leftHand.localPosition = new Vector3(-0.7f, y, 0);
            rig.rightHand.localPosition = new Vector3(0.7f, y, 0);
            Send(rig, "Update");
        }
        at = rig.transform.position;
        Suite.Expect(at.y > 1 && at.z > 1, $"the rig should be up and ahead, and is at {at.y}, {at.z}");
        Send(rig, "OnDestroy");
    }
}

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; } }
    public struct Vector3Int { public int x, y, z; public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; } }
    public struct Quaternion { public float x, y, z, w; public static Quaternion Euler(float x, float y, float z) => new Quaternion(); }
    public struct BoundsInt { public int xMin, xMax, yMin, yMax; public Vector3Int size => new Vector3Int(xMax - xMin, yMax - yMin, 1); }
    public class Transform { public Vector3 position, localPosition; public Quaternion rotation, localRotation; }
    public class MonoBehaviour { public Transform transform = new Transform(); }
    public static class Time { public static float deltaTime = 1 / 72f, fixedDeltaTime = 0.02f; }
    public static class Mathf { public static int RoundToInt(float f) => (int)Math.Round(f); }

    public static class Input
    {
        public static bool GetButton(string name) => false;
        public static bool GetButtonDown(string name) => false;
        public static float GetAxisRaw(string name) => 1;
    }

    namespace Tilemaps
    {
        // A floor whose top is at -1, and a wall at 4.
        public class Tilemap
        {
            public BoundsInt cellBounds = new BoundsInt { xMin = -5, xMax = 5, yMin = -2, yMax = 4 };
            public Vector3 cellSize = new Vector3(1, 1, 0);
            public Vector3 CellToWorld(Vector3Int cell) => new Vector3(cell.x, cell.y, 0);
            public bool HasTile(Vector3Int cell) => cell.y == -2 || cell.x == 4;
        }
    }
}
