package gpucc.irgen.ptx;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows {@code .entry}, {@code .func} or {@code .callprototype}.
 *
 * @param maxThreads the most threads that a block may have, or 0 if no directive says
 */
record PtxHeading(String name, PtxSignature signature, long maxThreads) {
  private static final Pattern FUNCTION =
      Pattern.compile("\\s*+(?:\\(([^()]*+)\\)\\s*+)?([%$\\w]++)\\s*+(?:\\(([^()]*+)\\))?");
  private static final Pattern TUNING = Pattern.compile("\\s*+\\.(\\w++)([\\s\\w,\"]*+);?");

  static PtxHeading parse(String text) {
    Matcher parts = FUNCTION.matcher(text);
    if (!parts.lookingAt()) throw malformed();
    PtxSignature signature =
        PtxSignature.parse(
            parts.group(1) == null ? "" : parts.group(1),
            parts.group(3) == null ? "" : parts.group(3));
    long maxThreads = 0;
    Matcher tuning = TUNING.matcher(text).region(parts.end(), text.length());
    for (; tuning.lookingAt(); tuning.region(tuning.end(), text.length())) {
      switch (tuning.group(1)) {
        case "maxntid", "reqntid" -> {
          maxThreads = 1;
          for (String extent : PtxInstruction.split(tuning.group(2))) {
            long threads = Math.clamp(PtxConstants.evaluate(extent), 0, Integer.MAX_VALUE);
            maxThreads = Math.min(maxThreads * threads, Integer.MAX_VALUE);
          }
        }
        // These count the registers and blocks of an NVIDIA multiprocessor, or are only hints.
        case "maxnreg", "minnctapersm", "maxnctapersm", "noreturn", "pragma" -> {}
        default -> throw PtxDeclaration.unsupported(tuning.group());
      }
    }
    if (!text.substring(tuning.regionStart()).isBlank()) throw malformed();
    return new PtxHeading(parts.group(2), signature, maxThreads);
  }

  private static AssemblyException malformed() {
    return new AssemblyException("expected a function's name, and its parameters in parentheses");
  }
}
