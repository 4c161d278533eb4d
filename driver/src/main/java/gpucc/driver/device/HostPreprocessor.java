package gpucc.driver.device;

import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import java.util.List;

/** Tells the device side what the host's macros are, so that both sides take the same branches. */
public interface HostPreprocessor {
  /** For a program that has no host side to agree with. */
  HostPreprocessor NONE = (_, _) -> "";

  /** The {@code #define} lines that hold at the end of {@code text}. */
  String definitionsAfter(String text, List<MacroOption> macros);
}
