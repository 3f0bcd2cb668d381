package dev.doorbuster.acceptance;

import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;

class SqliteTest extends Suite {
  @Override
  Rig rig() {
    return new Rig(Ledger.SQLITE.fresh());
  }
}
