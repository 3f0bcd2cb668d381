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
    "rules, model",
    "call, model rules async",
    "sql, model async",
    "redis, model async",
    "limit, model async redis",
    "store, model rules sql limit async",
    "recovery, model rules sql store async",
    "view, recovery model rules sql store async",
    "ledger, recovery model rules sql store view call async",
    "gate, model rules view call ledger redis limit async",
    "access, model sql async",
    "delivery, model sql async",
    "proof, model"
  })
  void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
    Set<String> used =
        CLASSES.stream()
            .filter(type -> type.getPackageName().equals(INTERNAL + name))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getPackageName())
            .filter(target -> target.startsWith(INTERNAL))
            .map(target -> target.substring(INTERNAL.length()))
            .collect(Collectors.toSet());

    assertThat(CLASSES.containPackage(INTERNAL + name)).isTrue();
    assertThat(used).isSubsetOf((name + " " + allowed).split(" ", -1));
  }

  @Test
  void theRulesReadNoClockAndDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "rules")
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
  void onlyTheTickerReadsTheSystemsTimer() {
    noClasses().should().callMethod(System.class, "nanoTime").check(CLASSES);
  }
}
