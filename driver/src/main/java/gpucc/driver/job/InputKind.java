package gpucc.driver.job;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an input is, by {@code -x} or by its extension. */
public enum InputKind {
  CUDA,
  HIP,
  OPENCL,
  LLVM_IR,
  PTX,
  C,
  CXX,
  /** An object, an archive or a shared library. */
  OBJECT,
  /** A {@code -l} flag. */
  LIBRARY,
  LINKER_FLAG;

  public boolean isSource() {
    return compareTo(OBJECT) < 0;
  }

  public boolean isFile() {
    return compareTo(OBJECT) <= 0;
  }

  public static @Nullable InputKind ofLanguage(String name) {
    return switch (name) {
      case "cu", "cuda" -> CUDA;
      case "hip" -> HIP;
      case "cl" -> OPENCL;
      case "ir", "ll" -> LLVM_IR;
      case "ptx" -> PTX;
      case "c" -> C;
      case "c++", "cpp", "cc", "cxx", "C" -> CXX;
      default -> null;
    };
  }

  public static InputKind ofFile(String file, @Nullable InputKind language) {
    String extension = file.substring(file.lastIndexOf('.') + 1);
    // nvcc's -x leaves objects alone, and Makefiles rely on it.
    if (extension.equals("o") || extension.equals("a") || extension.equals("so")) return OBJECT;
    if (language != null) return language;
    // Windows ignores the case of names, but for g++ a capital C means C++.
    String name = extension.equals("C") ? extension : extension.toLowerCase(Locale.ROOT);
    InputKind kind = file.contains(".") ? ofLanguage(name) : null;
    return kind == null ? OBJECT : kind;
  }
}
