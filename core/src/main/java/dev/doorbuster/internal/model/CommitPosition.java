package dev.doorbuster.internal.model;

/**
 * A position in a campaign's history. A version alone names none: after the database has lost
 * commits, it gives out versions and campaign numbers again.
 *
 * @param birth random, and the same for the campaign's whole life
 * @param epoch raised when commits are given up for lost, and by a restore that was meant
 * @param setId the id of the last write set, which the next one names as its parent
 * @param markSeq the first change of the last set that made any; 0 if none is known
 * @param markId the id that is stored with that change
 * @param recovering whether lost commits are being put back, which bars all other writes
 */
public record CommitPosition(
    long birth,
    long epoch,
    long version,
    long setId,
    long markSeq,
    long markId,
    boolean recovering) {
  public static final CommitPosition NONE = new CommitPosition(0, 0, 0, 0, 0, 0, false);

  /** Returns the position that a write set leads to. */
  public CommitPosition next(long id, long firstSeq, long toVersion) {
    boolean marks = toVersion != version;
    return new CommitPosition(
        birth, epoch, toVersion, id, marks ? firstSeq : markSeq, marks ? id : markId, false);
  }

  public CommitPosition born(long random) {
    return new CommitPosition(random, epoch, version, setId, markSeq, markId, recovering);
  }

  public CommitPosition inEpoch(long newEpoch) {
    return new CommitPosition(birth, newEpoch, version, setId, markSeq, markId, recovering);
  }

  public boolean samePosition(CommitPosition other) {
    return birth == other.birth && version == other.version && setId == other.setId;
  }
}
