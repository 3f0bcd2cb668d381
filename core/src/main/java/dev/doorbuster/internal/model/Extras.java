package dev.doorbuster.internal.model;

/**
 * What a campaign's row holds beyond format 1.
 *
 * @param reader the oldest format whose nodes may serve the campaign
 */
public record Extras(int reader) {
  /** The format whose rules this release knows. */
  public static final int READER = 2;

  public static final Extras NONE = new Extras(1);
}
