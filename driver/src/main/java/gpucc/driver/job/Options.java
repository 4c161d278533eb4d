package gpucc.driver.job;

import gpucc.frontend.lex.Dialect;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.frontend.preprocess.Standalone;
import gpucc.sema.Language;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to compile and link. The driver's caller fills it in, and jobs only read it. */
public final class Options {
  /** How far a source is taken. */
  public enum Stage {
    /** Only as far as finding the files that it reads. */
    DEPENDENCIES,
    PREPROCESS,
    CHECK,
    ASSEMBLY,
    OBJECT
  }

  /** Which sides of a CUDA or HIP file the result holds. */
  public enum Sides {
    BOTH,
    DEVICE,
    HOST
  }

  /** Which of the files that a source reads are listed in its result. */
  public enum Listing {
    NONE,
    USERS_FILES,
    ALL_FILES
  }

  public Stage stage = Stage.OBJECT;
  public Sides sides = Sides.BOTH;
  public Listing listing = Listing.NONE;
  public boolean emitLlvm;
  public boolean alwaysBundles;

  /** Whether device code is written as the text that stands for PTX. */
  public boolean writesPtx;

  /** Null unless a program asks for the compile while it runs. */
  public @Nullable Standalone standalone;

  /** Whether preprocessing gives the macros in place of the text. */
  public boolean listsMacros;

  public boolean omitsLineMarkers;

  /** Whether assembly is wrapped as C++, for the host compiler to finish. */
  public boolean assemblyAsCxx;

  /** Whether the inputs' kinds were given, and not just taken from their names. */
  public boolean namesLanguage;

  /** Whether every C++ file is HIP. */
  public boolean actsAsHipcc;

  /** CMake learns the system's library directories from the linker's command. */
  public boolean showsLink;

  public final List<MacroOption> macros = new ArrayList<>();
  public final List<String> includeDirectories = new ArrayList<>();
  public final List<String> systemDirectories = new ArrayList<>();
  public final List<String> forcedIncludes = new ArrayList<>();
  public @Nullable String standard;

  /** The value of {@code __OPENCL_C_VERSION__}. */
  public int openClVersion = 120;

  public boolean singlePrecisionConstants;
  public boolean perThreadDefaultStream;

  public final Device device = new Device();

  public String hostCompiler = "g++";
  public boolean colour;
  public boolean shared;

  /** For compiling and for linking. */
  public final List<String> hostFlags = new ArrayList<>();

  public final List<String> libraryDirectories = new ArrayList<>();
  public final List<String> archiveFlags = new ArrayList<>();

  /** How to compile device code. */
  public static final class Device {
    /** Target ids and {@code native}; empty for the default. */
    public final Set<String> targets = new LinkedHashSet<>();

    /** The value of {@code __CUDA_ARCH__}, or 0 for the default. */
    public int cudaArchitecture;

    public int level = 3;
    public boolean wave64;
    public boolean flatForGlobal = true;
    public boolean lineTables;
    public boolean fastMath;
    public boolean preciseDivision;
    public boolean preciseRoots;
    public int maxThreads = 1024;
    public boolean contract = true;
    public boolean flushDenormals;
    public int maxRegisters;
    public boolean unsafeFloatAtomics;
    public boolean atomicsOnFineGrainedMemory = true;
    public boolean atomicsOnRemoteMemory = true;
    public boolean atomicsIgnoreDenormals;
    public boolean relocatable;
    public @Nullable String unitId;
    public boolean internalize;
    public boolean kernelArgumentNames;
    public boolean resourceUsage;
    public boolean explainVariables;
    public @Nullable String stopAfter;
    public final Set<String> printAfter = new LinkedHashSet<>();
    public boolean verify;

    /** A file of LLVM IR to compile in place of the source's device side. */
    public @Nullable String replacementIr;
  }

  /** Version 3.0 has the features of 2.0 that gpucc has. */
  public Language openClLanguage() {
    return openClVersion < 200 ? Language.OPENCL_1_2 : Language.OPENCL_2_0;
  }

  public Dialect cxxDialect() {
    return standard != null && standard.contains("++2") ? Dialect.CXX20 : Dialect.CXX;
  }
}
