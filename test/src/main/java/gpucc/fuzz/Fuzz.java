package gpucc.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A fuzzing campaign. Each batch of seeds takes the next pair of a target and a level. */
@CommandLine.Command(name = "fuzz", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Fuzz implements Callable<Integer> {
  @Parameters(description = "What to generate: ${COMPLETION-CANDIDATES}.")
  private Generator generator = Generator.KERNELS;

  @Option(names = "--first", description = "The first seed.")
  private long first = 1;

  @Option(names = "--count", description = "How many seeds.")
  private long count = 5000;

  @Option(names = "--seconds", description = "Start no batch after this long.")
  private long seconds = 86_400;

  @Option(names = "--target", split = ",", description = "The GPUs to compile for.")
  private List<String> targets = List.of("gfx942", "gfx1100", "gfx803");

  @Option(names = "--each-target", description = "Run every case on all targets, not on the next.")
  private boolean eachTarget;

  @Option(names = "--level", split = ",", description = "The optimisation levels.")
  private List<Integer> levels = List.of(3, 0);

  @Option(names = "--quick", description = "Leave out --verify-each, which doubles the time.")
  private boolean quick;

  @Option(
      names = "--nvcc",
      description = "Compare nvcc's PTX with the source, not the source with g++.")
  private boolean nvcc;

  @Option(names = "--reduce", description = "Seconds to spend on shrinking each failure.")
  private long reduceSeconds;

  @Option(names = "--directory", description = "Where to work, and to leave failing programs.")
  private Path directory = Path.of("target/fuzz");

  private Fuzz() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  /** Returns 0 if cases were compared and none failed. */
  public static int run(String... arguments) {
    return new CommandLine(new Fuzz()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments);
  }

  @Override
  public Integer call() throws IOException {
    Path scratch = Files.createDirectories(directory.toAbsolutePath().resolve("scratch"));
    Judge judge = new Judge(generator, nvcc || generator == Generator.INTRINSICS, scratch);
    Instant deadline = Instant.now().plusSeconds(seconds);
    int compared = 0;
    int failed = 0;
    long seed = first;
    for (int batch = 0; seed < first + count && Instant.now().isBefore(deadline); batch++) {
      List<Case> cases = new ArrayList<>();
      while (cases.size() < generator.batchSize && seed < first + count) {
        cases.add(generator.generate(seed++, scratch));
      }
      Judge.Verdict verdict = judge.judge(cases, settingsOf(batch));
      compared += verdict.compared();
      failed += verdict.failures().size();
      for (Judge.Failure failure : verdict.failures()) {
        report(judge, new Reducer(judge, failure, Duration.ofSeconds(reduceSeconds)).reduce());
      }
    }
    System.out.printf(
        "seeds %d to %d: %d compared, %d failed%n", first, seed - 1, compared, failed);
    // The reference leaves out a Volta program only if the generator has broken its promise.
    boolean enough = generator == Generator.VOLTA ? compared == seed - first : compared > 0;
    return enough && failed == 0 ? 0 : 1;
  }

  private List<Judge.Setting> settingsOf(int batch) {
    List<String> chosen = eachTarget ? targets : List.of(targets.get(batch % targets.size()));
    int level = levels.get((eachTarget ? batch : batch / targets.size()) % levels.size());
    return chosen.stream().map(target -> new Judge.Setting(target, "-O" + level, !quick)).toList();
  }

  private void report(Judge judge, Judge.Failure failure) throws IOException {
    String name = generator.name().toLowerCase(Locale.ROOT) + "-" + failure.culprit().seed();
    Path file = directory.resolve(name + ".cu");
    Files.writeString(file, judge.program(List.of(failure.culprit())));
    System.out.printf("%s %s:%n%s", file, failure.setting(), failure.symptom().indent(2));
  }
}
