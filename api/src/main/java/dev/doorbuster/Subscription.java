package dev.doorbuster;

/** This node's offer to deliver a named subscription's events. */
public interface Subscription extends AutoCloseable {
  /** Returns the name. */
  String name();

  /** Tells whether this node is the one that delivers now. */
  boolean delivering();

  /** Stops delivering here, so that another node can. The subscription keeps its place. */
  @Override
  void close();
}
