namespace Loikka
{
    /// <summary>The ways through a world for one preset.</summary>
    public sealed class Graph : Handle
    {
        public Graph(World world, Preset preset) : base(Flat.GraphNew(world, preset)) { }

        /// <summary>Call it after editing the world there.</summary>
        public void Repair(Box area) => Flat.GraphRepair(this, area.X, area.Y, area.Width, area.Height);
    }

    /// <summary>The way to one target from everywhere, which a crowd shares.</summary>
    public sealed class Field : Handle
    {
        public Field(Graph graph) : base(Flat.FieldNew(graph)) { }

        Field(int id) : base(id) { }

        public void GoTo(double x, double y) => Flat.FieldGoTo(this, x, y);
        public void Chase(Character chased) => Flat.FieldChase(this, chased);

        /// <summary>Call it once a tick. It reports whether the routes lead to the target.</summary>
        public bool Work(int budget = 2000) => Flat.FieldWork(this, budget);

        public Point[] GetRoute(double x, double y) => Flat.FieldRoute(this, x, y);
        public Field Clone() => new Field(Flat.Clone(this));
        public void CopyFrom(Field other) => Flat.Copy(this, other);
    }

    /// <summary>Turns a field into the buttons of one body.</summary>
    public sealed class Agent : Handle
    {
        public Agent() : base(Flat.AgentNew()) { }

        Agent(int id) : base(id) { }

        public Trip Trip => Flat.AgentTrip(this);

        public Buttons Steer(Field field, Body body) => Flat.AgentSteer(this, field, body);
        public Agent Clone() => new Agent(Flat.Clone(this));
        public void CopyFrom(Agent other) => Flat.Copy(this, other);
    }
}
