package gpucc;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.util.List;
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
        .layer("boundary")
        .definedBy("gpucc.boundary..")
        .layer("driver")
        .definedBy("gpucc.driver..")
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
        .whereLayer("boundary")
        .mayOnlyAccessLayers("frontend", "sema", "irgen", "ir")
        .whereLayer("driver")
        .mayOnlyAccessLayers("frontend", "sema", "boundary", "irgen", "ir", "backend", "isa")
        .whereLayer("cli")
        .mayOnlyAccessLayers("driver", "frontend", "isa")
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

  /**
   * Each layer names only those before it; it calls later ones through the context's interfaces.
   */
  @Test
  void theAnalyserHasLayers() {
    List<String> layers =
        List.of(
            "scope",
            "lookup",
            "template",
            "overload",
            "expression",
            "declare",
            "statement",
            "analysis");
    for (int i = 0; i < layers.size() - 1; i++) {
      String[] later =
          layers.stream().skip(i + 1).map("gpucc.sema."::concat).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("gpucc.sema." + layers.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(CLASSES);
    }
    String[] inner = layers.stream().map("gpucc.sema."::concat).toArray(String[]::new);
    noClasses()
        .that()
        .resideOutsideOfPackages(inner)
        .and()
        .doNotHaveSimpleName("Sema")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(inner)
        .check(CLASSES);
  }

  @Test
  void thePackagesOfTheDriverAndTheBoundaryFormNoCycle() {
    slices().matching("gpucc.driver.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices().matching("gpucc.boundary.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theDriverLeavesTheProcessToItsCaller() {
    noClasses()
        .that()
        .resideInAPackage("gpucc.driver..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .accessField(System.class, "in")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "org.slf4j..")
        .check(CLASSES);
  }

  @Test
  void theDeviceSideNeedsNoHostTools() {
    noClasses()
        .that()
        .resideInAPackage("gpucc.driver.device..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("gpucc.driver.host..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Files.class)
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
