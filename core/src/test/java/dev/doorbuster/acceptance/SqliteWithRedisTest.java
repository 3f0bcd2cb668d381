package dev.doorbuster.acceptance;

import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class SqliteWithRedisTest extends Suite {
  @Override
  Rig rig() {
    return withRedis(Ledger.SQLITE);
  }
}
