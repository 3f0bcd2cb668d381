package dev.doorbuster.acceptance;

import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;

/** Every acceptance case, on the two nodes of whatever rig a subclass sets up. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Suite {
  private Rig shared;

  abstract Rig rig();

  static Rig withRedis(Ledger ledger) {
    return new Rig(ledger.fresh(), Rig.patient(RedisServer.shared().uri()));
  }

  @BeforeAll
  void start() {
    shared = rig();
  }

  @AfterAll
  void stop() {
    if (shared != null) shared.close();
  }

  @Nested
  class Claims extends ClaimCases {
    Claims() {
      super(shared);
    }
  }

  @Nested
  class Keys extends KeyCases {
    Keys() {
      super(shared);
    }
  }

  @Nested
  class Holds extends HoldCases {
    Holds() {
      super(shared);
    }
  }

  @Nested
  class Stock extends StockCases {
    Stock() {
      super(shared);
    }
  }

  @Nested
  class Campaigns extends CampaignCases {
    Campaigns() {
      super(shared);
    }
  }

  @Nested
  class Draws extends DrawCases {
    Draws() {
      super(shared);
    }
  }

  @Nested
  class Operators extends OperatorCases {
    Operators() {
      super(shared);
    }
  }

  @Nested
  class Lists extends ListCases {
    Lists() {
      super(shared);
    }
  }

  @Nested
  class Reports extends ReportCases {
    Reports() {
      super(shared);
    }
  }

  @Nested
  class Rates extends RateCases {
    Rates() {
      super(shared);
    }
  }

  @Nested
  class Audits extends AuditCases {
    Audits() {
      super(shared);
    }
  }

  @Nested
  class Baskets extends BasketCases {
    Baskets() {
      super(shared);
    }
  }

  @Nested
  class Codes extends CodeCases {
    Codes() {
      super(shared);
    }
  }

  @Nested
  class Carts extends CartCases {
    Carts() {
      super(shared);
    }
  }

  @Nested
  class Presales extends EarlyAccessCases {
    Presales() {
      super(shared);
    }
  }

  @Nested
  class Events extends EventCases {
    Events() {
      super(shared);
    }
  }

  @Nested
  class Lines extends LineCases {
    Lines() {
      super(shared);
    }
  }

  @Nested
  class Rooms extends RoomCases {
    Rooms() {
      super(shared);
    }
  }

  @Nested
  class Wheels extends WheelCases {
    Wheels() {
      super(shared);
    }
  }
}
