// Plays suite.txt through the C# library, and writes what it sees to seen.bin. ../suite_test.go says what each case is.
using System;
using System.Collections.Generic;
using System.IO;
using Loikka;

static class Suite
{
    static readonly Queue<string> words = new Queue<string>(File.ReadAllText("suite.txt").Split(new[] { ' ', '\n' }, StringSplitOptions.RemoveEmptyEntries));
    static readonly BinaryWriter seen = new BinaryWriter(File.Create("seen.bin"));

    static string Word() => words.Dequeue();
    static int Number() => int.Parse(Word());
    static double Bit(bool b) => b ? 1 : 0;
    static void See(params double[] numbers) => Array.ForEach(numbers, seen.Write);
    static void See(View v) => See(v.X, v.Y, v.Vx, v.Vy, v.Impact, (int)v.Events, Bit(v.IsGrounded), v.Facing);
    static void See(byte[] saved) => Array.ForEach(saved, b => See((double)b));

    public static void Expect(bool condition, string what)
    {
        if (!condition) throw new Exception(what);
    }

    static World FlatWorld(Preset preset)
    {
        var world = new World(new TileGrid(0, 0, preset["tile"]), (int)preset["tick_rate"]);
        world.Add("solid", new Box(-1e5, 0, 2e5, 100));
        return world;
    }

    static void Trace()
    {
        var preset = new Preset(Word());
        var world = FlatWorld(preset);
        var alone = new Body(world, preset, 0, 0);
        var batch = new[] { alone.Clone() };
        var views = new View[1];
        for (int ticks = Number(); ticks > 0; ticks--)
        {
            var input = (Buttons)Number();
            world.Advance();
            See(alone.Step(input));
            Body.StepAll(batch, new[] { input }, views);
            See(views[0]);
        }
        See(alone.Save());
    }

    static void PlayReplay()
    {
        var replay = Replay.Parse(File.ReadAllBytes(Word()));
        Game game = replay.GetGame();
        State state = replay.Start(), snapshot = state.Clone();
        var changes = new Change[16];
        foreach (var input in replay.GetInputs())
        {
            See(game.Step(state, input));
            foreach (var c in state.GetContacts()) See((int)c.Side, c.Thing, c.Col, c.Row);
            for (int i = 0; i < state.GetChanges(changes); i++) See(changes[i].Thing, changes[i].X);
        }
        var things = new Thing[state.GetMeanings().Length];
        state.GetThings(things);
        foreach (var thing in things) See(thing.X, thing.Present);
        See(state.Save());
        state.CopyFrom(snapshot);
        See(state.Save());
        See(replay.Check());
    }

    static void TakeTrip()
    {
        var preset = new Preset();
        var game = new Game(Level.Read(Word()), preset);
        World world = game.GetWorld();
        var body = new Body(world, preset, game.Start().View.X, game.Start().View.Y);
        var field = new Field(new Graph(world, preset));
        var agent = new Agent();
        field.GoTo(Number(), Number());
        for (int ticks = Number(); ticks > 0; ticks--)
        {
            world.Advance();
            field.Work();
            Buttons input = agent.Steer(field, body);
            View view = body.Step(input);
            See((int)input, view.X, view.Y, Bit(agent.Trip == Trip.Arrived));
        }
    }

    static void Fly()
    {
        var sky = new Sky(wind: new Vector3D(2, 0, 0), solids: new[] { new Block { MinX = -5, MinZ = -5, MaxX = 5, MaxY = 20, MaxZ = 5 } });
        var flyer = new Flyer(sky, new Bird(Word()), new Vector3D(0, 20, 0));
        for (int ticks = Number(); ticks > 0; ticks--)
        {
            double y = Number() / 1024.0, turn = Number() / 1024.0;
            Flight f = flyer.Step(new Hand { X = -0.75, Y = y, Qx = turn, Qw = 1 }, new Hand { X = 0.75, Y = y / 2, Qx = turn, Qw = 1 });
            See(f.X, f.Y, f.Z, f.Qw, f.Heading, Bit(f.Has(Wing.Flapped)));
        }
        See(flyer.Save());
    }

    static void Solve()
    {
        Solution solution = new Game(Level.Parse(File.ReadAllText(Word())), new Preset(Word())).Solve();
        See(Bit(solution.Verdict == Verdict.Solved));
        foreach (var input in solution.GetInputs()) See((int)input);
        See(solution.GetPath()[solution.GetInputs().Length].X);
    }

    static LoikkaException Fault(Action act)
    {
        try { act(); }
        catch (LoikkaException e) { return e; }
        throw new Exception("there was no fault");
    }

    static void Faults()
    {
        var preset = new Preset();
        var world = FlatWorld(preset);
        var freed = new Body(world, preset, 0, 0);
        freed.Dispose();
        var pair = new[] { new Body(world, preset, 0, 0), new Body(world, preset, 0, 0) };
        foreach (var e in new[] {
            Fault(() => freed.Step(Buttons.None)), Fault(() => Body.StepAll(pair, new Buttons[1], new View[2])), Fault(() => Level.Parse("S.G\n#?#\n", name: "bad.txt")),
        }) See((int)e.Status, Bit(e.Message.Contains(Word())));
        Expect(Fault(() => pair[0].Save(default(Span<byte>))).Status == Status.ShortBuffer, "an empty span is short");
    }

    static int CountAfterCollecting()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return Handle.Count;
    }

    // The library's memory is outside the collected heap.
    static long NativeMemory() => 4096 * long.Parse(File.ReadAllText("/proc/self/statm").Split(' ')[1]);

    static void Churn()
    {
        var preset = new Preset();
        var world = FlatWorld(preset);
        long before = CountAfterCollecting(), memory = 0;
        for (int i = 0, count = Number(); i < count; i++)
        {
            if (i % (count / 100) == 0) GC.Collect(0);
            if (i == count / 10) memory = NativeMemory();
            new Body(world, preset, 0, 0).Dispose();
        }
        // Mono's collector may let go of an earlier case's handle late.
        See(Math.Max(Handle.Count - before, 0), Bit(NativeMemory() - memory < 16 << 20));

        for (int i = 0; i < 10000; i++) new Body(world, preset, 0, 0);
        Expect(CountAfterCollecting() < before + 10, "the collector frees handles");
    }

    static void StepsMakeNoGarbage()
    {
        var preset = new Preset();
        var game = new Game(Level.Parse("S.......G\n#########"), preset);
        State state = game.Start(), snapshot = state.Clone();
        World world = game.GetWorld();
        var bodies = new[] { new Body(world, preset, 8, 16) };
        var flyer = new Flyer(new Sky(), new Bird(), new Vector3D(0, 100, 0));
        var field = new Field(new Graph(world, preset));
        var agent = new Agent();
        Buttons[] inputs = { Buttons.Right };
        var views = new View[1];
        var contacts = new Contact[8];
        long before = 0;
        for (int tick = 0; tick < 1000; tick++)
        {
            if (tick == 10) before = GC.GetAllocatedBytesForCurrentThread();
            world.Advance();
            state.CopyFrom(snapshot);
            game.Step(state, Buttons.Jump.WithAxis(0.5)).Has(Events.Jumped);
            field.Chase(state);
            field.Work();
            bodies[0].Step(agent.Steer(field, bodies[0]));
            Body.StepAll(bodies, inputs, views);
            bodies[0].GetContacts(contacts);
            flyer.Advance(0.011, default(Hand), default(Hand));
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "a step makes garbage");
        GC.KeepAlive(new byte[100000]);
        Expect(GC.GetAllocatedBytesForCurrentThread() > before, "garbage would not be seen");
    }

    static void Main()
    {
        var cases = new Dictionary<string, Action>
        {
            ["trace"] = Trace, ["replay"] = PlayReplay, ["trip"] = TakeTrip, ["flight"] = Fly, ["solve"] = Solve, ["faults"] = Faults, ["churn"] = Churn,
        };
        while (words.Count > 0) cases[Word()]();
        seen.Dispose();
        StepsMakeNoGarbage();
        Samples.Play();
    }
}
