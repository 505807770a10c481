using System;

namespace Loikka
{
    /// <summary>What bodies collide with, and its clock. A meaning is the right side of a legend's rule, such as "solid tag=ice".</summary>
    public sealed class World : Handle
    {
        public World(TileGrid grid, int tickRate = 60) : base(Flat.WorldNew(grid, tickRate)) { }

        internal World(int id) : base(id) { }

        /// <summary>Starts the next tick. Call it once before each round of steps.</summary>
        public int Advance() => Flat.WorldAdvance(this);

        public void SetTick(int tick) => Flat.WorldSetTick(this, tick);

        /// <summary>For a game's world, in place of Advance: takes the tick, the doors and the switches of a state.</summary>
        public void Follow(State state) => Flat.WorldFollow(this, state);

        /// <summary>Replaces what is in some cells.</summary>
        public void Put(string meaning, params Cell[] cells) => Flat.WorldPut(this, meaning, cells);

        /// <summary>Adds something off the grid, and returns its number.</summary>
        public int Add(string meaning, Box box) => Flat.WorldAdd(this, meaning, box.X, box.Y, box.Width, box.Height);

        public void Remove(int thing) => Flat.WorldRemove(this, thing);

        /// <summary>Moves a thing during this tick, to an offset from where it was added.</summary>
        public void Drive(int thing, double x, double y) => Flat.WorldDrive(this, thing, x, y);

        public Thing Where(int thing) => Flat.WorldWhere(this, thing);
        public Hit Ray(Point from, Point to) => Flat.WorldRay(this, from.X, from.Y, to.X, to.Y);
    }

    /// <summary>A body, or the player of a state.</summary>
    public abstract class Character : Saveable
    {
        private protected Character(int id) : base(id) { }

        public View View => Flat.CharacterView(this);
        public BodyPose Pose => Flat.CharacterPose(this);
        public Box Bounds => Flat.CharacterBounds(this);
        public Point GroundNormal => Flat.CharacterNormal(this);

        /// <summary>Writes what it stands on, holds and has run into, and returns how many there are.</summary>
        public int GetContacts(Span<Contact> into) => Flat.CharacterContacts(this, into);

        public Contact[] GetContacts() => Flat.CharacterContacts(this);
        public string GetContactTag(int index) => Flat.CharacterContactTags(this).Split('\n')[index];
        public void Teleport(double x, double y) => Flat.CharacterTeleport(this, x, y);
        public void SetVelocity(double x, double y) => Flat.CharacterSetVelocity(this, x, y);

        /// <summary>Throws it, and takes control away for some seconds.</summary>
        public void Knock(double x, double y, double seconds) => Flat.CharacterKnock(this, x, y, seconds);

        public void Refill() => Flat.CharacterRefill(this);
    }

    /// <summary>A character in a world. x points right and y down, and its position is its feet.</summary>
    public sealed class Body : Character
    {
        [ThreadStatic] static int[] batch;

        /// <summary>The preset is fitted to the world's tiles and tick rate.</summary>
        public Body(World world, Preset preset, double x, double y) : base(Flat.BodyNew(world, preset, x, y)) { }

        Body(int id) : base(id) { }

        public View Step(Buttons held) => Flat.BodyStep(this, held);

        /// <summary>Steps each body with its input, in one call.</summary>
        public static void StepAll(ReadOnlySpan<Body> bodies, ReadOnlySpan<Buttons> inputs, Span<View> views)
        {
            if (batch == null || batch.Length < bodies.Length) batch = new int[2 * bodies.Length];
            for (int i = 0; i < bodies.Length; i++) batch[i] = IdOf(bodies[i]);
            Flat.StepBodies(new ReadOnlySpan<int>(batch, 0, bodies.Length), inputs, views);
            foreach (var body in bodies) GC.KeepAlive(body);
        }

        /// <summary>The tag of each sensor that it met on its last step. Ask when that had Events.Touched.</summary>
        public string[] GetTouches() => Flat.Lines(Flat.BodyTouches(this));

        public void SetPreset(Preset preset) => Flat.BodySetPreset(this, preset);
        public Body Clone() => new Body(Flat.Clone(this));
        public void CopyFrom(Body other) => Flat.Copy(this, other);
    }
}
