package dev.doorbuster.acceptance;

import dev.doorbuster.rig.Formats;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@Tag("slow")
@EnabledIfEnvironmentVariable(named = "DOORBUSTER_TEST_TIDB", matches = ".+")
class TidbTest extends Suite {
  @Override
  Rig rig() {
    return new Rig(
        Formats.remake(
            TestDatabase.ofUrl(System.getenv("DOORBUSTER_TEST_TIDB"), Database.MYSQL), "tidb"));
  }
}
