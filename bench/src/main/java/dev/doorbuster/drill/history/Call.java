package dev.doorbuster.drill.history;

/** One request and its answer, timed by the {@link Recorder}'s clock. */
public record Call(
    Request request, int node, long sentMicros, long answeredMicros, Answer answer) {}
