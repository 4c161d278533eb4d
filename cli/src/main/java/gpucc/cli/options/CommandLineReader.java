package gpucc.cli.options;

import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.frontend.diagnostics.NearestName;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Reads a command line with picocli, and hands each flag in turn to {@link FlagActions}. */
public final class CommandLineReader {
  static {
    // picocli would search the class path for Groovy and for the types of its converters.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", ".*");
  }

  private final FlagActions actions = new FlagActions();

  private final List<String> words;

  private CommandLineReader(List<String> words) {
    this.words = words;
  }

  public static Request read(List<String> arguments) {
    List<String> files = new ArrayList<>();
    List<String> words = ResponseFiles.expand(arguments, files);
    // gpucc has no second program behind the driver, so what -Xclang passes is a flag like any
    // other.
    words.removeIf("-Xclang"::equals);
    words.replaceAll(
        word -> word.startsWith("-Xclang=") ? word.substring("-Xclang=".length()) : word);
    CommandLineReader reader = new CommandLineReader(words);
    // Building an option costs start-up time, so only those that the words could mean are built.
    List<Flag> candidates = new ArrayList<>();
    for (Flag flag : Flag.values()) {
      if (startsAny(flag, words)) candidates.add(flag);
    }
    try {
      new CommandLine(reader.specification(candidates))
          .setExpandAtFiles(false)
          .setOverwrittenOptionsAllowed(true)
          .parseArgs(words.toArray(new String[0]));
    } catch (CommandLine.UnmatchedArgumentException e) {
      throw unknown(e.getUnmatched().getFirst());
    } catch (CommandLine.ParameterException e) {
      if (e.getCause() instanceof Failure failure) throw failure;
      throw new Failure(DriverMessage.BAD_COMMAND_LINE, String.valueOf(e.getMessage()));
    }
    Request request = reader.actions.finish();
    request.optionFiles.addAll(files);
    return request;
  }

  /** All the flags, for the help, the man page and shell completion. */
  public static CommandLine model() {
    return new CommandLine(new CommandLineReader(List.of()).specification(List.of(Flag.values())));
  }

  public static String help() {
    return model()
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(30)
        .getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  private static boolean startsAny(Flag flag, List<String> words) {
    for (String spelling : flag.spellings) {
      for (String word : words) {
        if (word.startsWith(spelling)) return true;
      }
    }
    return false;
  }

  private static Failure unknown(String word) {
    List<String> known = new ArrayList<>();
    for (Flag flag : Flag.values()) known.addAll(flag.spellings);
    int equals = word.indexOf('=');
    return new Failure(
        DriverMessage.UNKNOWN_FLAG,
        word,
        NearestName.hint(equals < 0 ? word : word.substring(0, equals), known));
  }

  private CommandSpec specification(List<Flag> flags) {
    CommandSpec command = CommandSpec.create().name("gpucc");
    command
        .usageMessage()
        .description("Compiles CUDA, HIP and OpenCL C for AMD GPUs.")
        .abbreviateSynopsis(true)
        .sortOptions(false);
    command.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .paramLabel("FILE")
            .description("Sources, objects and libraries.")
            .parameterConsumer(new InputConsumer())
            .build());
    for (Flag flag : flags) {
      if (flag.needsSpelling()) {
        for (String spelling : flag.spellings) command.addOption(option(flag, List.of(spelling)));
      } else {
        command.addOption(option(flag, flag.spellings));
      }
    }
    return command;
  }

  private OptionSpec option(Flag flag, List<String> spellings) {
    OptionSpec.Builder option = OptionSpec.builder(spellings.toArray(new String[0]));
    option.description(flag.description).hidden(flag.description.isEmpty());
    if (!flag.valueName.isEmpty()) option.type(String.class).arity("1").paramLabel(flag.valueName);
    return option.parameterConsumer(new FlagConsumer(flag, spellings.getFirst())).build();
  }

  @SuppressWarnings("JdkObsolete") // picocli's interface names Stack.
  private final class InputConsumer implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> words, ArgSpec argument, CommandSpec command) {
      String word = words.pop();
      if (word.startsWith("-") && word.length() > 1) throw unknown(word);
      actions.addInput(word);
    }
  }

  @SuppressWarnings("JdkObsolete") // picocli's interface names Stack.
  private final class FlagConsumer implements IParameterConsumer {
    private final Flag flag;
    private final String spelling;

    FlagConsumer(Flag flag, String spelling) {
      this.flag = flag;
      this.spelling = spelling;
    }

    @Override
    public void consumeParameters(Stack<String> words, ArgSpec argument, CommandSpec command) {
      String next = words.isEmpty() ? "" : words.peek();
      if (flag.valueName.isEmpty() && !words.isEmpty()) {
        // picocli would read -static as -s -t atic: it puts the rest of the word in the word's
        // place.
        String written = CommandLineReader.this.words.reversed().get(words.size() - 1);
        if (!written.equals(next)) {
          if (!written.startsWith("-save-temps=") && !written.startsWith("--save-temps=")) {
            throw unknown(written);
          }
          words.pop();
        }
      }
      if (flag.valueName.isEmpty() || (flag == Flag.OPTIMIZE && !FlagActions.isLevel(next))) {
        // nvcc's -Werror takes the kinds of warning; the host compiler's takes one after an =.
        if (flag == Flag.WARNINGS_AS_ERRORS && FlagActions.isNvccWarningKind(next)) words.pop();
        actions.apply(flag, spelling);
      } else if (words.isEmpty()) {
        throw new Failure(DriverMessage.MISSING_VALUE, spelling);
      } else {
        String value = words.pop();
        actions.apply(flag, flag.needsSpelling() ? spelling : value);
      }
    }
  }
}
