package dev.doorbuster.drill.fault;

/** Something that goes wrong. Running it injects it, lets it last, and repairs what it broke. */
public record Fault(String name, Runnable action) {}
