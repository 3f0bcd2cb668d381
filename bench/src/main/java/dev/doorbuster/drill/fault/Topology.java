package dev.doorbuster.drill.fault;

/** How Redis is laid out in a round. */
public enum Topology {
  STANDALONE,
  SENTINEL,
  CLUSTER
}
