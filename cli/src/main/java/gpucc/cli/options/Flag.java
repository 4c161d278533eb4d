package gpucc.cli.options;

import java.util.List;

/** Every flag, in all its spellings. A flag without a description is left out of the help. */
enum Flag {
  OUTPUT("-o --output-file", "FILE", "Write the output here; - is standard output."),
  OUTPUT_DIRECTORY(
      "-odir --output-directory", "DIRECTORY", "Put outputs that -o does not name here."),
  PREPROCESS("-E --preprocess", "", "Only preprocess."),
  LIST_MACROS("-dM", "", "With -E, print the macros in place of the text."),
  NO_LINE_MARKERS("-P", "", "With -E, print no line markers."),
  SYNTAX_ONLY("-fsyntax-only", "", "Only check for errors."),
  ASSEMBLY("-S", "", "Write assembly."),
  EMIT_LLVM("-emit-llvm", "", "With -S, write LLVM IR."),
  COMPILE("-c --compile -dw --device-w", "", "Write an object file."),
  DEVICE_COMPILE("-dc --device-c", "", "Write an object file with relocatable device code."),
  DEVICE_LINK(
      "-dlink --device-link", "", "Link the objects' relocatable device code into an object."),
  CODE_OBJECT(
      "--genco -cubin --cubin -fatbin --fatbin", "", "Write the device code, for hipModuleLoad."),
  BUNDLE("--gpu-bundle-output", "", ""),
  NO_BUNDLE("--no-gpu-bundle-output", "", ""),
  ARCHIVE_OPTIONS("-Xarchive --archive-options", "A,B", ""),
  LIBRARY_ARCHIVE("-lib --lib --emit-static-lib", "", "Write a static library."),
  HOST_SOURCE(
      "-cuda --cuda", "", "Write a .cpp.ii file that the host compiler turns into the object."),
  PTX("-ptx --ptx", "", "Write the device code as text, for cuModuleLoad and cuLinkAddData."),
  NVIDIA_OUTPUT("-optix-ir --optix-ir -ltoir --ltoir", "", ""),
  SHARED("-shared --shared", "", "Link a shared library."),
  RUN("--run -run", "", "Compile, link and run."),
  RUN_ARGUMENTS("--run-args -run-args", "A,B", "Arguments for --run."),
  DEVICE_ONLY("--cuda-device-only --offload-device-only", "", "Compile only the device side."),
  HOST_ONLY("--cuda-host-only --offload-host-only", "", "Compile only the host side."),
  LANGUAGE("-x --x", "LANGUAGE", "Read inputs as cu, hip, cl, ir, ptx, c or c++."),
  AS_HIPCC("--as-hipcc", "", "Read C++ files as HIP, and answer build tools as hipcc does."),

  TARGET(
      "--offload-arch -arch --gpu-architecture -mcpu --amdgpu-target --cuda-gpu-arch",
      "GPU",
      "Compile for this GPU, such as gfx942 or native; repeatable. sm_NN only sets __CUDA_ARCH__."),
  GENERATE_CODE("-gencode --generate-code", "SPEC", ""),
  LIST_TARGETS(
      "--list-targets -print-supported-cpus --print-supported-cpus",
      "",
      "List the GPUs that gpucc compiles for."),
  WAVE_64("-mwavefrontsize64", "", "Use 64-lane waves on gfx10 and later."),
  TRIPLE("--target -target", "TRIPLE", ""),
  POINTER_BITS("--machine", "BITS", ""),
  THREADS("--threads -t", "N", ""),
  TARGET_FEATURES("-mattr -target-feature", "FEATURES", ""),

  DEFINE("-D --define-macro", "NAME[=VALUE]", "Define a macro."),
  UNDEFINE("-U --undefine-macro", "NAME", "Undefine a macro."),
  INCLUDE_DIRECTORY("-I --include-path -iquote", "DIRECTORY", "Search here for headers."),
  SYSTEM_DIRECTORY(
      "-isystem --system-include -idirafter", "DIRECTORY", "Search here for system headers."),
  INCLUDE("-include --pre-include", "FILE", "Read this header first."),
  STANDARD("-std --std", "STANDARD", "The host's C++ standard; c++17 by default."),
  OPENCL_STANDARD("-cl-std", "VERSION", "CL1.1, CL1.2, CL2.0 or CL3.0; CL1.2 by default."),
  KERNEL_ARGUMENT_INFO("-cl-kernel-arg-info", "", "Record the names of OpenCL kernels' arguments."),
  SINGLE_CONSTANTS("-cl-single-precision-constant", "", "In OpenCL C, read 0.1 as 0.1f."),
  ROUNDED_DIVISION(
      "-cl-fp32-correctly-rounded-divide-sqrt",
      "",
      "In OpenCL C, round float quotients correctly."),
  NO_OPTIMIZATION("-cl-opt-disable", "", "The same as -O0."),
  OPENCL_VENDORS(
      "--print-opencl-vendors -print-opencl-vendors",
      "",
      "Print the directory for OCL_ICD_VENDORS, where programs find gpucc's OpenCL platform."),

  LIST_DEPENDENCIES("-M --generate-dependencies", "", "Write a make rule instead of compiling."),
  LIST_USER_DEPENDENCIES(
      "-MM --generate-nonsystem-dependencies", "", "Like -M, without system headers."),
  DEPENDENCIES(
      "-MD --generate-dependencies-with-compile", "", "Write a make rule while compiling."),
  USER_DEPENDENCIES(
      "-MMD --generate-nonsystem-dependencies-with-compile",
      "",
      "Like -MD, without system headers."),
  DEPENDENCY_FILE("-MF --dependency-output", "FILE", "Write the make rule here."),
  DEPENDENCY_TARGET("-MT --dependency-target-name", "TARGET", "The rule's target."),
  QUOTED_DEPENDENCY_TARGET("-MQ", "TARGET", ""),
  PHONY_DEPENDENCIES("-MP --generate-dependency-targets", "", "Add an empty rule for each header."),

  OPTIMIZE("-O --optimize", "[LEVEL]", "Optimise at level 0 to 3. Device code defaults to 3."),
  DEBUG(
      "-g --debug -ggdb -ggdb1 -ggdb2 -ggdb3 -g3 -g2 -g1 -gdwarf-2 -gdwarf-4 -gdwarf-5",
      "",
      "Add debug information and device line tables."),
  NO_DEBUG("-g0", "", ""),
  LINE_INFO(
      "-lineinfo --generate-line-info -G --device-debug -gline-tables-only",
      "",
      "Add device line tables."),
  FAST_MATH(
      "--use_fast_math -use_fast_math -cl-fast-relaxed-math", "", "Allow approximate device math."),
  FUSE("--fmad -fmad", "true|false", "Whether products and sums may be fused."),
  CONTRACT("-ffp-contract", "MODE", ""),
  FLUSH("--ftz -ftz", "true|false", "Whether math functions may flush float denormals."),
  PRECISE_DIVISION("--prec-div -prec-div", "true|false", ""),
  PRECISE_ROOTS("--prec-sqrt -prec-sqrt", "true|false", ""),
  MAX_THREADS(
      "--gpu-max-threads-per-block", "N", "The launch bound of HIP kernels that have none."),
  MAX_REGISTERS("-maxrregcount --maxrregcount", "N", "Limit the VGPRs of each kernel."),
  RELOCATABLE("-fgpu-rdc", "", "Let device code refer to other files."),
  SET_RELOCATABLE("-rdc --relocatable-device-code", "true|false", "The same as -fgpu-rdc."),
  UNIT_ID("-cuid", "ID", "Tells this file's static device symbols from those of others."),
  DEFAULT_STREAM(
      "--default-stream -default-stream -fgpu-default-stream",
      "legacy|per-thread",
      "What stream 0 means."),
  LLVM("-mllvm", "OPTION", ""),

  HOST_COMPILER(
      "-ccbin --compiler-bindir",
      "PROGRAM",
      "The host compiler, or its directory; g++ by default."),
  COMPILER_OPTIONS("-Xcompiler --compiler-options", "A,B", "Pass flags to the host compiler."),
  HOST_OPTION("-Xarch_host", "FLAG", ""),
  DEVICE_OPTION("-Xarch_device", "FLAG", ""),
  LINKER_OPTIONS("-Xlinker --linker-options", "A,B", "Pass flags to the linker."),
  LIBRARY("-l --library", "NAME", "Link with a library."),
  LIBRARY_DIRECTORY("-L --library-path", "DIRECTORY", "Search here for libraries."),
  NO_WARNINGS("-w --disable-warnings", "", "Show no warnings."),
  WARNINGS_AS_ERRORS("-Werror --Werror", "", "Make warnings errors."),
  WARNING("-W", "NAME", ""),
  NO_DEPRECATION_WARNINGS("--Wno-deprecated-declarations", "", ""),
  NO_EXCEPTIONS("-noeh --no-exceptions", "", ""),
  TEMPLATE_DEPTH("-ftemplate-depth --ftemplate-depth", "N", ""),
  FEATURE("-f", "NAME", ""),
  MACHINE("-m", "NAME", ""),
  HOST_AS_IS(
      "-pthread -pedantic -pedantic-errors -pipe -pg -rdynamic -pie -no-pie -s -static-libstdc++ -static-libgcc --coverage",
      "",
      ""),

  RESOURCE_USAGE(
      "--resource-usage -res-usage -Rpass-analysis=kernel-resource-usage",
      "",
      "Print each kernel's registers, LDS, scratch and occupancy."),
  ASSEMBLER_OPTIONS("-Xptxas --ptxas-options -Xcuda-ptxas", "A,B", ""),
  EXPLAIN_VARIABLES(
      "--explain-device-vars",
      "",
      "Say why each device variable is emitted and registered, or not."),
  STOP_AFTER("--stop-after", "PASS", "With -S, write the IR as this pass leaves it."),
  PRINT_AFTER("--print-after", "PASS", "Print the IR after this pass, or after all."),
  VERIFY("--verify-each", "", "Check the IR after every pass."),
  DEVICE_IR("--device-ir", "FILE", ""),
  VERBOSE("-v --verbose", "", "Show each job and its time."),
  DRY_RUN("--dryrun -dryrun -###", "", "Show the settings and the jobs, and run none."),
  FIND_FILE("-print-file-name --print-file-name", "NAME", "Print the path of a library."),
  FIND_PROGRAM("-print-prog-name --print-prog-name", "NAME", ""),
  QUESTION(
      "-dumpmachine -dumpversion -dumpfullversion --list-gpu-arch -arch-ls --list-gpu-code -code-ls "
          + withOneOrTwoDashes(
              "print-search-dirs print-libgcc-file-name print-multiarch print-multi-directory print-multi-lib"
                  + " print-multi-os-directory print-sysroot print-resource-dir print-rocm-search-dirs print-runtime-dir"
                  + " print-targets print-target-triple print-effective-triple"),
      "",
      ""),
  OPTIONS_FILE("--options-file -optf", "FILE", "Read more flags from a file, as @FILE does."),
  VERSION("--version -V", "", "Print the version."),
  HELP("--help -h", "", "Print this help."),

  /** Reports and files that gpucc does not make, which is worth a warning. */
  UNFOLLOWED("--keep -keep --save-temps -save-temps", "", ""),
  UNFOLLOWED_WITH_VALUE(
      "-time --time -opt-info --optimization-info -Rpass -Rpass-missed", "VALUE", ""),
  IGNORED(InertFlags.WITHOUT_VALUE, "", ""),
  IGNORED_WITH_VALUE(InertFlags.WITH_VALUE, "VALUE", "");

  final List<String> spellings;

  /** Empty if the flag takes no value, and in brackets if the value may be left out. */
  final String valueName;

  final String description;

  Flag(String spellings, String valueName, String description) {
    this.spellings = List.of(spellings.split(" ", -1));
    this.valueName = valueName;
    this.description = description;
  }

  private static String withOneOrTwoDashes(String names) {
    return "-" + names.replace(" ", " -") + " --" + names.replace(" ", " --");
  }

  /** Whether its spellings are different flags, whose action must know which one was written. */
  boolean needsSpelling() {
    return this == HOST_AS_IS
        || this == QUESTION
        || this == UNFOLLOWED
        || this == UNFOLLOWED_WITH_VALUE;
  }
}
