package dev.doorbuster;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows between the packages point one way. */
class ArchitectureTest {
  private static final String INTERNAL = "dev.doorbuster.internal.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(INTERNAL + ".");

  @ParameterizedTest
  @CsvSource({
    "async, ''",
    "model, ''",
    "heap, ''",
    "rehearsal, async",
    "rules, model",
    "call, model rules async",
    "sql, model async",
    "redis, model async",
    "limit, model async redis heap",
    "store, model rules sql limit async",
    "recovery, model rules sql store async heap",
    "view, recovery model rules sql store async",
    "ledger, recovery model rules sql store view call async heap",
    "gate, model rules view call ledger redis limit async",
    "report, model sql store async",
    "room, model rules",
    "access, model sql async",
    "delivery, model sql store async",
    "proof, model"
  })
  void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
    assertThat(usedBy(INTERNAL, name)).isSubsetOf((name + " " + allowed).split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    "stock, ''",
    "waitlist, stock",
    "draw, stock",
    "codes, stock",
    "room, ''",
    "campaign, codes stock waitlist draw room"
  })
  void aFeatureUsesOnlyThoseBelowIt(String name, String allowed) {
    assertThat(usedBy(INTERNAL + "rules.", name)).isSubsetOf((name + " " + allowed).split(" ", -1));
  }

  @Test
  void whatAllRulesShareUsesNoFeature() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "rules")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + "rules.*")
        .check(CLASSES);
  }

  /** Returns the packages under a parent that one of them, or any below it, uses. */
  private static Set<String> usedBy(String parent, String name) {
    assertThat(CLASSES.containPackage(parent + name)).isTrue();
    return CLASSES.stream()
        .filter(type -> type.getName().startsWith(parent + name + "."))
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .map(dependency -> dependency.getTargetClass().getPackageName())
        .filter(target -> target.startsWith(parent))
        .map(target -> target.substring(parent.length()).split("\\.", 2)[0])
        .collect(Collectors.toSet());
  }

  @Test
  void theRulesReadNoClockAndDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "rules..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "java.io..", "java.util.concurrent..", "org.slf4j..")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .check(CLASSES);
  }

  @Test
  void onlyOnePlaceDividesTheHeap() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL + "heap")
        .should()
        .callMethod(Runtime.class, "maxMemory")
        .check(CLASSES);
  }

  @Test
  void onlyTheTickerReadsTheSystemsTimer() {
    noClasses().should().callMethod(System.class, "nanoTime").check(CLASSES);
  }
}
