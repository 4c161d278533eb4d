package gpucc;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("gpucc");

  @Test
  void dependenciesPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("frontend")
        .definedBy("gpucc.frontend..")
        .layer("sema")
        .definedBy("gpucc.sema..")
        .layer("irgen")
        .definedBy("gpucc.irgen..")
        .layer("ir")
        .definedBy("gpucc.ir..")
        .layer("backend")
        .definedBy("gpucc.backend..")
        .layer("isa")
        .definedBy("gpucc.isa..")
        .layer("emulator")
        .definedBy("gpucc.emulator..")
        .layer("runtime")
        .definedBy("gpucc.runtime..")
        .layer("cli")
        .definedBy("gpucc.cli..")
        .whereLayer("frontend")
        .mayNotAccessAnyLayer()
        .whereLayer("ir")
        .mayNotAccessAnyLayer()
        .whereLayer("isa")
        .mayNotAccessAnyLayer()
        .whereLayer("sema")
        .mayOnlyAccessLayers("frontend")
        .whereLayer("irgen")
        .mayOnlyAccessLayers("frontend", "sema", "ir")
        .whereLayer("backend")
        .mayOnlyAccessLayers("ir", "isa")
        .whereLayer("emulator")
        .mayOnlyAccessLayers("isa")
        .whereLayer("runtime")
        .mayOnlyAccessLayers("emulator", "isa")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(CLASSES);
  }

  @Test
  void noAntlrTypeLeavesTheFrontEnd() {
    noClasses()
        .that()
        .resideOutsideOfPackage("gpucc.frontend..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(CLASSES);
  }
}
