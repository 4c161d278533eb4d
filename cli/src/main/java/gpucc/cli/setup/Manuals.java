package gpucc.cli.setup;

import gpucc.cli.options.CommandLineReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the man page and the shell completion from picocli's model of the flags. */
final class Manuals {
  private Manuals() {}

  static void write(Path share) throws IOException {
    CommandLine model = CommandLineReader.model();
    write(share.resolve("bash-completion/completions/gpucc"), AutoComplete.bash("gpucc", model));
    StringBuilder page = new StringBuilder(".TH GPUCC 1\n.SH NAME\ngpucc \\- ");
    page.append(model.getCommandSpec().usageMessage().description()[0]);
    page.append("\n.SH SYNOPSIS\n.B gpucc\n[\\fIflags\\fR] \\fIfile\\fR...\n.SH OPTIONS\n");
    for (OptionSpec option : model.getCommandSpec().options()) {
      if (option.hidden()) continue;
      page.append(".TP\n\\fB").append(roff(String.join(", ", option.names()))).append("\\fR");
      if (option.arity().max() > 0) {
        page.append(" \\fI").append(roff(option.paramLabel())).append("\\fR");
      }
      page.append('\n').append(roff(option.description()[0])).append('\n');
    }
    write(share.resolve("man/man1/gpucc.1"), page.toString());
  }

  private static String roff(String text) {
    return text.replace("-", "\\-");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
