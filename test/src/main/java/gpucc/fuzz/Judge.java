package gpucc.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds cases with g++ and with gpucc, or from their source and from nvcc's PTX, runs both, and
 * compares their checksums.
 */
final class Judge {
  static final String WRONG_RESULT = "wrong result";

  private static final int SECONDS = 120;

  /** Cases end before the optimising JIT would pay. */
  private static final String SHORT_RUN = "-XX:TieredStopAtLevel=1";

  /** How gpucc is called. */
  record Setting(String target, String level, boolean verify) {
    @Override
    public String toString() {
      return "--offload-arch=" + target + " " + level;
    }
  }

  /**
   * A case that went wrong.
   *
   * @param symptom the start of the error message, or that the result is wrong
   */
  record Failure(Case culprit, Setting setting, String symptom) {}

  /** Of some cases, how many ran on the host, and which of those failed on the emulator. */
  record Verdict(int compared, List<Failure> failures) {}

  private final Generator generator;
  private final boolean usesNvcc;
  private final Path scratch;

  Judge(Generator generator, boolean usesNvcc, Path scratch) {
    this.usesNvcc = usesNvcc;
    this.generator = generator;
    this.scratch = scratch;
  }

  Verdict judge(List<Case> cases, List<Setting> settings) throws IOException {
    Set<String> expected = usesNvcc ? fromSource(cases, settings.getFirst()) : reference(cases);
    List<Case> valid = cases.stream().filter(one -> lineOf(one, expected) != null).toList();
    if (valid.isEmpty() && cases.size() > 1) {
      // g++ rejects a few of Csmith's programs.
      Verdict first = judge(cases.subList(0, cases.size() / 2), settings);
      Verdict second = judge(cases.subList(cases.size() / 2, cases.size()), settings);
      List<Failure> both = new ArrayList<>(first.failures);
      both.addAll(second.failures);
      return new Verdict(first.compared + second.compared, both);
    }
    List<Failure> failures = new ArrayList<>();
    for (Setting setting : settings) failures.addAll(failures(valid, setting, expected));
    return new Verdict(valid.size(), failures);
  }

  /** A whole program, which both g++ and gpucc build. */
  String program(List<Case> cases) {
    StringBuilder text = new StringBuilder(resource(generator.harness) + generator.prologue);
    StringBuilder calls = new StringBuilder();
    for (Case one : cases) {
      text.append("\nnamespace case%d {\n%s}\n".formatted(one.id(), one.source()));
      calls.append(
          "  run(%1$d, %2$d, case%1$d::kernel, %3$b);\n"
              .formatted(one.id(), one.seed(), one.parallel()));
    }
    return text + "\nint main() {\n" + calls + "}\n";
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Judge.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Set<String> reference(List<Case> cases) throws IOException {
    Path source = Files.writeString(scratch.resolve("reference.cpp"), program(cases));
    Path executable = scratch.resolve("reference");
    // Without -frounding-math, g++ folds 0 - float(i) to -float(i), whose zero has the wrong sign.
    Command build =
        Command.of("g++", "-w", "-frounding-math", "-ffp-contract=off", "-Wno-narrowing", source);
    if (build.with("-o", executable).run().status() != 0) return Set.of();
    return Command.of(executable).output().lines().collect(Collectors.toSet());
  }

  private Set<String> fromSource(List<Case> cases, Setting setting) throws IOException {
    Path source = Files.writeString(scratch.resolve("reference.cu"), program(cases));
    Path executable = scratch.resolve("reference");
    build(source, setting, executable).output();
    return run(executable).output().lines().collect(Collectors.toSet());
  }

  private static Command build(Path source, Setting setting, Path executable) {
    return limited(Project.home().resolve("bin/gpucc"), "--offload-arch=" + setting.target)
        .with(setting.level, "-w", "-fmad=false", "-Xcompiler", "-Wno-narrowing")
        .with("-Xcompiler", "-O0", source, "-o", executable)
        .with(setting.verify ? new Object[] {"--verify-each"} : new Object[0]);
  }

  private Command.Result buildFromPtx(Path source, Setting setting, Path executable) {
    Path ptx = scratch.resolve("case.ptx");
    Command.Result result =
        Oracle.nvcc("-ptx", "-arch=sm_89", "-w", "-fmad=false", source, "-o", ptx).run();
    return result.status() != 0
        ? result
        : build(source, setting, executable).with("--device-ir=" + ptx).run();
  }

  private static Command run(Path executable) {
    return limited(executable)
        .env("GPUCC_DEVICE", "emulator")
        .env("GPUCC_EMULATOR_JAVA_OPTIONS", SHORT_RUN);
  }

  /** A crash hides which case is at fault, and a fault hides those after it, so both split. */
  private List<Failure> failures(List<Case> cases, Setting setting, Set<String> expected)
      throws IOException {
    if (cases.isEmpty()) return List.of();
    Path source = Files.writeString(scratch.resolve("case.cu"), program(cases));
    Path executable = scratch.resolve("case");
    Command.Result result =
        usesNvcc
            ? buildFromPtx(source, setting, executable)
            : build(source, setting, executable).run();
    List<Failure> failures = new ArrayList<>();
    if (result.status() != 0) {
      if (cases.size() == 1) {
        return List.of(new Failure(cases.getFirst(), setting, symptom(result)));
      }
      failures.addAll(failures(cases.subList(0, cases.size() / 2), setting, expected));
      failures.addAll(failures(cases.subList(cases.size() / 2, cases.size()), setting, expected));
      return failures;
    }
    result = run(executable).run();
    Set<String> actual = result.out().lines().collect(Collectors.toSet());
    for (int i = 0; i < cases.size(); i++) {
      String line = lineOf(cases.get(i), actual);
      if (line == null) {
        failures.add(new Failure(cases.get(i), setting, symptom(result)));
        failures.addAll(failures(cases.subList(i + 1, cases.size()), setting, expected));
        break;
      }
      if (!expected.contains(line)) failures.add(new Failure(cases.get(i), setting, WRONG_RESULT));
    }
    return failures;
  }

  private static Command limited(Object... words) {
    return Command.of("timeout", "--signal=KILL", SECONDS).with(words);
  }

  private static String symptom(Command.Result result) {
    String message = result.err().lines().limit(4).collect(Collectors.joining("\n"));
    return message.isEmpty() ? "ended with status " + result.status() : message;
  }

  private static @Nullable String lineOf(Case one, Set<String> lines) {
    return lines.stream().filter(line -> line.startsWith(one.id() + " ")).findAny().orElse(null);
  }
}
