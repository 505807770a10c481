namespace Loikka
{
    /// <summary>The parameters of a flyer. Flight is in metres, with x right, y up and -z forward.</summary>
    public sealed class Bird : Handle
    {
        public Bird(string name = "arcade") : base(Flat.BirdNew(name)) { }

        public double this[string key]
        {
            get => Flat.BirdGet(this, key);
            set => Flat.BirdSet(this, key, value);
        }
    }

    /// <summary>The ground, solids, water and air. Each three of the triangles' corners are a solid face.</summary>
    public sealed class Sky : Handle
    {
        public Sky(double ground = 0, Vector3D wind = default(Vector3D), Block[] solids = null, Vector3D[] triangles = null, Block[] water = null, Thermal[] thermals = null)
            : base(Flat.SkyNew(ground, wind, solids, triangles, water, thermals)) { }
    }

    /// <summary>A pair of wings in a sky.</summary>
    public sealed class Flyer : Saveable
    {
        public Flyer(Sky sky, Bird bird, Vector3D at, double heading = 0) : base(Flat.FlyerNew(sky, bird, at.X, at.Y, at.Z, heading)) { }

        Flyer(int id) : base(id) { }

        public Flight View => Flat.FlyerView(this);

        /// <summary>One tick, of which there are 100 in a second.</summary>
        public Flight Step(Hand left, Hand right) => Flat.FlyerStep(this, left, right);

        /// <summary>A frame of any length.</summary>
        public Flight Advance(double seconds, Hand left, Hand right) => Flat.FlyerAdvance(this, seconds, left, right);

        public void Teleport(Vector3D to) => Flat.FlyerTeleport(this, to.X, to.Y, to.Z);
        public void Turn(double degrees) => Flat.FlyerTurn(this, degrees);
        public Flyer Clone() => new Flyer(Flat.Clone(this));
        public void CopyFrom(Flyer other) => Flat.Copy(this, other);
    }
}
