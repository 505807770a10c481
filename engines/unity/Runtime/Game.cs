using System;
using System.Text;

namespace Loikka
{
    /// <summary>Tiles and the things among them. A legend is the text of one, such as "use mario".</summary>
    public sealed class Level : Handle
    {
        public Level(TileGrid grid, string legend = "") : base(Flat.LevelNew(grid, legend)) { }

        internal Level(int id) : base(id) { }

        /// <summary>Reads a grid of characters.</summary>
        public static Level Parse(string text, string legend = "", string name = "level") => new Level(Flat.LevelParse(name, Encoding.UTF8.GetBytes(text), legend));

        /// <summary>Reads a file of any format that the command reads.</summary>
        public static Level Read(string path, string legend = "") => new Level(Flat.LevelRead(path, legend));

        public TileGrid Grid => Flat.LevelGrid(this);

        public string At(int col, int row) => Flat.LevelCell(this, col, row);
        public void Put(string meaning, params Cell[] cells) => Flat.LevelPut(this, meaning, cells);
        public void Place(string meaning, Box box) => Flat.LevelPlace(this, meaning, box.X, box.Y, box.Width, box.Height);
    }

    /// <summary>A level and a feel, with the level's rules.</summary>
    public sealed class Game : Handle
    {
        public Game(Level level, Preset preset) : base(Flat.GameNew(level, preset)) { }

        internal Game(int id) : base(id) { }

        public int TickRate => Flat.GameTickRate(this);
        public string[] Warnings => Flat.Lines(Flat.GameWarnings(this));

        public State Start() => new State(Flat.GameStart(this));
        public View Step(State state, Buttons held) => Flat.GameStep(this, state, held);
        public Level GetLevel() => new Level(Flat.GameLevel(this));

        /// <summary>The level's geometry, for NPCs and rays.</summary>
        public World GetWorld() => new World(Flat.GameWorld(this));

        /// <summary>Says whether it can be finished. That can take seconds, and may be done on another thread.</summary>
        public Solution Solve(Ask ask = Ask.None, int slack = 0, int budget = 0) => new Solution(Flat.Solve(this, ask, slack, budget));
    }

    /// <summary>All that changes during a game.</summary>
    public sealed class State : Character
    {
        internal State(int id) : base(id) { }

        public int Tick => Flat.StateTick(this);
        public int Bonuses => Flat.StateBonuses(this);

        public void Respawn() => Flat.StateRespawn(this);

        /// <summary>Whether a key or a power of that name is held, or a switch of that name is on.</summary>
        public bool Has(string name) => Flat.StateHas(this, name);

        /// <summary>What is left of the tiles of a cell.</summary>
        public string At(int col, int row) => Flat.StateCell(this, col, row);

        /// <summary>What each of the level's things is, such as "key".</summary>
        public string[] GetMeanings() => Flat.Lines(Flat.StateMeanings(this));

        public int GetThings(Span<Thing> into) => Flat.StateThings(this, into);
        public int GetShots(Span<Box> into) => Flat.StateShots(this, into);
        public int GetChanges(Span<Change> into) => Flat.StateChanges(this, into);

        /// <summary>Plays inputs from here, and stays as it is.</summary>
        public Replay Record(ReadOnlySpan<Buttons> inputs) => new Replay(Flat.ReplayRecord(this, inputs));

        public State Clone() => new State(Flat.Clone(this));
        public void CopyFrom(State other) => Flat.Copy(this, other);
    }

    /// <summary>A run that needs nothing beside it.</summary>
    public sealed class Replay : Handle
    {
        internal Replay(int id) : base(id) { }

        public static Replay Parse(ReadOnlySpan<byte> file, string name = "replay") => new Replay(Flat.ReplayParse(name, file));

        public Game GetGame() => new Game(Flat.ReplayGame(this));
        public State Start() => new State(Flat.ReplayStart(this));
        public Buttons[] GetInputs() => Flat.ReplayInputs(this);

        /// <summary>Returns the first tick that does not go as recorded, from 1, or 0 if all do.</summary>
        public int Check() => Flat.ReplayCheck(this);

        public byte[] Save() => Flat.Save(this);
    }

    /// <summary>What the solver says of a game.</summary>
    public sealed class Solution : Handle
    {
        internal Solution(int id) : base(id) { }

        public Verdict Verdict => Flat.SolutionVerdict(this);

        /// <summary>The verdict with its grounds, and a line for each further answer.</summary>
        public string Text => Flat.SolutionText(this);

        public Buttons[] GetInputs() => Flat.SolutionInputs(this);
        public Point[] GetPath() => Flat.SolutionPath(this);

        /// <summary>With no route: the nearest place that was reached and, if it is impossible, where the feet would have to get.</summary>
        public Point[] GetBlocked() => Flat.SolutionBlocked(this);
    }
}
