using System;

namespace Footwork;

/// <summary>A call that Footwork refused. The message names the cause, and nothing was changed.</summary>
public sealed class FootworkException : Exception
{
    internal FootworkException(Status status, string message) : base(message) => Status = status;

    /// <summary>The kind of cause.</summary>
    public Status Status { get; }
}
