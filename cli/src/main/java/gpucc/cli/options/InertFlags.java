package gpucc.cli.options;

import java.util.List;

/**
 * The vendors' flags that gpucc accepts and does not act on, grouped by why no correct program can
 * tell. A flag that could change what a program does has no place here: it works or is refused.
 */
final class InertFlags {
  private static final String ALWAYS_SO =
      "--extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda"
          + " --expt-relaxed-constexpr -expt-relaxed-constexpr -link --link --hip-link --m64"
          + " --allow-unsupported-compiler -allow-unsupported-compiler -nohipwrapperinc"
          + " -cl-strict-aliasing -cl-no-subgroup-ifp";

  /** An unknown flag is still an error, and never dropped. */
  private static final String FORWARDING =
      "--forward-unknown-to-host-compiler -forward-unknown-to-host-compiler"
          + " --forward-unknown-to-host-linker -forward-unknown-to-host-linker"
          + " -forward-unknown-opts --forward-unknown-opts";

  /** Each allows a liberty, and asks for nothing. */
  private static final String PERMISSIONS =
      "--restrict -restrict -cl-mad-enable -cl-no-signed-zeros -cl-finite-math-only"
          + " -cl-unsafe-math-optimizations -cl-denorms-are-zero -cl-uniform-work-group-size"
          + " --extra-device-vectorization -extra-device-vectorization -lto --lto -dlto"
          + " --dlink-time-opt -gen-opt-lto --gen-opt-lto -ewp --extensible-whole-program";

  /** gpucc links only the device code that no {@code -dlink} object covers, and has one runtime. */
  private static final String VENDORS_TOOLS =
      "--source-in-ptx -src-in-ptx -keep-device-functions --keep-device-functions --no-compress"
          + " -no-compress --offload-compress --no-offload-compress --offload-new-driver"
          + " --no-offload-new-driver -objtemp --objdir-as-tempdir -use-local-env --use-local-env"
          + " -noprof --dont-use-profile -jobserver --jobserver -nogpulib -nogpuinc -no-hip-rt"
          + " -nodlink --no-device-link -disable-O0-optnone";

  private static final String VENDORS_MESSAGES =
      "--Wreorder --Wdefault-stream-launch --Wmissing-launch-bounds --Wext-lambda-captures-this"
          + " --Wno-deprecated-gpu-targets -err-no -no-err-no --display-error-number"
          + " --no-display-error-number -Qunused-arguments";

  static final String WITHOUT_VALUE =
      String.join(" ", ALWAYS_SO, FORWARDING, PERMISSIONS, VENDORS_TOOLS, VENDORS_MESSAGES);

  private static final String EFFORT =
      "--split-compile -split-compile -split-compile-extended --split-compile-extended"
          + " -parallel-jobs --offload-jobs -dopt --dopt -Ofc --Ofast-compile -jtd"
          + " --jump-table-density --compress-mode -compress-mode";

  private static final String VENDORS_FILES =
      "-code --gpu-code --cudart -cudart -cudadevrt --cudadevrt -ldir --libdevice-directory"
          + " --rocm-path --hip-path --cuda-path --rocm-device-lib-path --hip-device-lib-path"
          + " --hip-version --keep-dir -keep-dir -Xnvlink --nvlink-options -Xfatbin"
          + " -Xoffload-linker";

  /** They keep the copies of nvcc's static runtime apart, and libgpucc is shared. */
  private static final String STUB_LINKAGE =
      "-static-global-template-stub --static-global-template-stub"
          + " -device-entity-has-hidden-visibility --device-entity-has-hidden-visibility";

  private static final String MESSAGE_SETTINGS =
      "-Xcudafe --diag-suppress -diag-suppress -diag-error --diag-error -diag-warn --diag-warn"
          + " -brief-diag --brief-diagnostics -ftemplate-backtrace-limit"
          + " --ftemplate-backtrace-limit";

  static final String WITH_VALUE =
      String.join(" ", EFFORT, VENDORS_FILES, STUB_LINKAGE, MESSAGE_SETTINGS);

  /** The {@code -W}, {@code -f} and {@code -m} flags that g++ lacks, without any {@code no-}. */
  private static final List<String> IN_FAMILIES =
      List.of(
          // Liberties and tuning.
          "-fgpu-approx-transcendentals",
          "-fcuda-approx-transcendentals",
          "-fdenormal-fp-math",
          "-fdenormal-fp-math-f32",
          "-mamdgpu-ieee",
          "-mcumode",
          "-fgpu-inline-threshold",
          "-fvectorize",
          "-fslp-vectorize",
          "-flto",
          "-foffload-lto",
          "-foffload-lto-jobs",
          // A program that needs one of these gets an error at its line.
          "-fgpu-allow-device-init",
          "-fcuda-allow-variadic-functions",
          "-fgpu-defer-diag",
          "-fgpu-exclude-wrong-side-overloads",
          "-foffload-implicit-host-device-templates",
          "-fcuda-host-device-constexpr",
          // Always so.
          "-finclude-default-header",
          "-fdeclare-opencl-builtins",
          "-fallow-half-arguments-and-returns",
          "-fnative-half-arguments-and-returns",
          "-fnative-half-type",
          // How clang does its work.
          "-fpch-timestamp",
          "-fhip-new-launch-api",
          "-mprintf-kind",
          "-fcuda-short-ptr",
          "-flegacy-pass-manager",
          "-fcrash-diagnostics",
          // The vendors' messages.
          "-ferror-limit",
          "-Weverything",
          "-Wreorder",
          "-Wdeprecated-gpu-targets",
          "-Wext-lambda-captures-this",
          "-Wdefault-stream-launch",
          "-Wmissing-launch-bounds");

  private static final List<String> CLANGS_WARNINGS =
      List.of("-Wno-error=unused-command-line-argument", "-Wno-error=pass-failed");

  private InertFlags() {}

  static boolean isInFamily(String flag) {
    return IN_FAMILIES.contains(familyName(flag)) || CLANGS_WARNINGS.contains(flag);
  }

  /** {@code -fname} for {@code -fno-name} and {@code -fname=value}. */
  static String familyName(String flag) {
    String name = flag.split("=", -1)[0];
    return name.startsWith("no-", 2)
        ? name.substring(0, 2) + name.substring("-fno-".length())
        : name;
  }
}
