using System;
using System.Buffers;
using System.Runtime.InteropServices;
using System.Text;

namespace Footwork;

/// <summary>What the generated methods share: statuses, text and lists.</summary>
internal static unsafe class Native
{
    internal static void Check(FwkStatus status)
    {
        Callbacks.RethrowKept();
        if (status != FwkStatus.Ok)
            throw new FootworkException((Status)status, Marshal.PtrToStringUTF8((IntPtr)Ffi.fwk_last_error()));
    }

    internal static T Given<T>(T? value, string name) where T : class =>
        value ?? throw new ArgumentNullException(name);

    /// <summary>Debian's Mono cannot index or pin a read-only span for code that Roslyn compiled.</summary>
    internal static Span<T> Opened<T>(this ReadOnlySpan<T> span) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

    internal static UIntPtr Size(int value, string name) =>
        value >= 0 ? (UIntPtr)value : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");

    internal static void CheckLength(int length, int wanted, string name)
    {
        if (length != wanted) throw new ArgumentException($"It has {length} elements, and must have {wanted}.", name);
    }

    /// <summary>C takes an empty buffer as a question for the count, and does not refuse it.</summary>
    internal static Span<T> Filled<T>(Span<T> buffer, UIntPtr count) => (int)count <= buffer.Length
        ? buffer[..(int)count]
        : throw new FootworkException(Status.BufferTooSmall, $"the buffer is empty, and needs room for {count}");

    internal static string Text(byte[] terminated) => Encoding.UTF8.GetString(terminated, 0, terminated.Length - 1);

    /// <summary>With the zero that ends it.</summary>
    internal static int Utf8Length(string text, string name) => Given(text, name).Contains('\0')
        ? throw new ArgumentException("It has a zero character.", name)
        : Encoding.UTF8.GetByteCount(text) + 1;

    internal static Rented<byte> Utf8(string text, string name)
    {
        var bytes = new Rented<byte>(Utf8Length(text, name));
        bytes.Items[Encoding.UTF8.GetBytes(text, bytes.Items)] = 0;
        return bytes;
    }

    internal static Rented<ulong> Ids<T>(ReadOnlySpan<T> objects, string name) where T : Owned
    {
        var ids = new Rented<ulong>(objects.Length);
        for (int at = 0; at < objects.Length; at++) ids.Items[at] = Given(objects.Opened()[at], name).Bits;
        return ids;
    }
}

/// <summary>An array from the shared pool, for the length of one call.</summary>
internal readonly ref struct Rented<T>
{
    private readonly T[] array;

    internal Rented(int length) => array = ArrayPool<T>.Shared.Rent(length);

    internal Span<T> Items => array;

    public ref T GetPinnableReference() => ref Items.GetPinnableReference();

    public void Dispose() => ArrayPool<T>.Shared.Return(array);
}
