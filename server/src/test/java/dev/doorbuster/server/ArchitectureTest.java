package dev.doorbuster.server;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SERVER =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.doorbuster.server");

  @Test
  void theServerUsesOnlyTheLibrarysPublicApi() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.doorbuster.internal..")
                .and(resideOutsideOfPackages("..json", "..heap", "..rehearsal")))
        .check(SERVER);
  }

  @Test
  void itsPackagesFormNoCycle() {
    slices().matching("dev.doorbuster.server.(*)..").should().beFreeOfCycles().check(SERVER);
  }
}
