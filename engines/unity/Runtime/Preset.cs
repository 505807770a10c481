using System;

namespace Loikka
{
    /// <summary>A feel: the parameters of a character. Bodies and games keep the feel that they were made with.</summary>
    public sealed class Preset : Handle
    {
        public Preset(string name = "default") : base(Flat.PresetNew(name)) { }

        Preset(int id) : base(id) { }

        public static string[] Names => Flat.Lines(Flat.PresetNames());

        /// <summary>Reads a preset file, as the playground saves it.</summary>
        public static Preset Parse(ReadOnlySpan<byte> file, string name = "preset") => new Preset(Flat.PresetParse(name, file));

        /// <summary>A parameter that is a number, by its key, such as "jump.height".</summary>
        public double this[string key]
        {
            get => Flat.PresetNumber(this, key);
            set => Flat.PresetSetNumber(this, key, value);
        }

        public string Get(string key) => Flat.PresetGet(this, key);
        public void Set(string key, string value) => Flat.PresetSet(this, key, value);
        public void Set(string key, bool value) => Flat.PresetSet(this, key, value ? "true" : "false");
        public Preset Clone() => new Preset(Flat.Clone(this));
    }
}
