using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Loikka
{
    /// <summary>What every failed call throws.</summary>
    public sealed class LoikkaException : Exception
    {
        public Status Status { get; }

        internal LoikkaException(Status status, string message) : base(message) => Status = status;
    }

    /// <summary>Something that the library holds. Dispose frees it at once, and the collector does so later.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected Handle(int id) : base(IntPtr.Zero, true) => SetHandle((IntPtr)id);

        /// <summary>How many have been made and not freed.</summary>
        public static int Count => Flat.HandleCount();

        public override bool IsInvalid => handle == IntPtr.Zero;

        // A number is not used again, so the library itself tells one that has been freed.
        internal static int IdOf(Handle of) => of == null ? 0 : (int)of.handle;

        protected override bool ReleaseHandle()
        {
            Flat.Release((int)handle);
            return true;
        }
    }

    /// <summary>A handle whose state can be kept as bytes that every platform and later version loads.</summary>
    public abstract class Saveable : Handle
    {
        private protected Saveable(int id) : base(id) { }

        public byte[] Save() => Flat.Save(this);

        /// <summary>Returns how many bytes it wrote.</summary>
        public int Save(Span<byte> into) => Flat.Save(this, into);

        public void Load(ReadOnlySpan<byte> saved) => Flat.Load(this, saved);
    }

    internal static unsafe partial class Flat
    {
        const string Library = "loikka";

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern byte* loikka_error();

        static void Check(int status)
        {
            if (status < 0) throw new LoikkaException((Status)status, Marshal.PtrToStringUTF8((IntPtr)loikka_error()));
        }

        static byte[] Encode(string text)
        {
            if (text != null && text.Contains('\0')) throw new LoikkaException(Status.BadInput, "a string holds a zero character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        static string Decode(byte[] text) => Encoding.UTF8.GetString(text, 0, text.Length - 1);

        internal static string[] Lines(string text) => text.Length == 0 ? Array.Empty<string>() : text.Split('\n');
    }
}
