package gpucc.irgen;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import gpucc.ir.Attributes;
import gpucc.ir.Builder;
import gpucc.ir.Global;
import gpucc.ir.Location;
import gpucc.ir.Module;
import gpucc.ir.Value;
import gpucc.irgen.ptx.PtxLibrary;
import gpucc.irgen.ptx.PtxModule;
import gpucc.irgen.ptx.PtxOutline;
import gpucc.sema.TranslationUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates the device module of a PTX file. What PTX has and the IR lacks comes from the device
 * library, which the caller analyses as a CUDA file. A mistake ends the job as a fatal error.
 */
public final class PtxModuleGenerator {
  private final SourceFile source;
  private final Diagnostics diagnostics;
  private final PtxOutline outline;

  public PtxModuleGenerator(SourceFile source, Diagnostics diagnostics) {
    this.source = source;
    this.diagnostics = diagnostics;
    this.outline = checked(() -> new PtxOutline(source.text(0, source.bytes().length)));
  }

  /** The module's {@code __CUDA_ARCH__}. */
  public int architecture() {
    return outline.architecture();
  }

  /** A CUDA file that declares the parts of the library which the module may need. */
  public SourceFile librarySource() {
    StringBuilder text = new StringBuilder();
    for (String call : PtxModule.SYSTEM_CALLS) {
      if (outline.mentions(call)) text.append("#define __GPUCC_PTX_").append(call).append('\n');
    }
    if (Stream.of("tex.", "tld4.", "suld.", "sust.").anyMatch(outline::mentions)) {
      text.append("#include <gpucc/texture/ptx.h>\n");
    }
    return SourceFile.bundled("<ptx>", text + "#include <gpucc/ptx_module.h>\n");
  }

  public Module generate(TranslationUnit library, DeviceOptions options) {
    ModuleContext context = new ModuleContext(library, options, diagnostics);
    return checked(
        () -> {
          PtxModule.translate(outline, context.module, new Surroundings(context));
          context.functions.emitPending();
          return context.module;
        });
  }

  private <T> T checked(Supplier<T> work) {
    try {
      return work.get();
    } catch (PtxOutline.Mistake mistake) {
      throw diagnostics.fatal(
          Diagnostic.of(
              Span.of(new gpucc.frontend.source.Location(source, mistake.offset, 0, null)),
              mistake.isTooNew ? IrgenMessage.NEWER_PTX : IrgenMessage.ASSEMBLY,
              String.valueOf(mistake.getMessage())));
    }
  }

  private final class Surroundings implements PtxModule.Surroundings {
    private final ModuleContext context;

    Surroundings(ModuleContext context) {
      this.context = context;
    }

    @Override
    public PtxLibrary library(Builder builder) {
      return new PtxLibrary() {
        @Override
        public @Nullable Value call(String name, Value... arguments) {
          return context.functions.callLibrary(builder, name, Span.NONE, arguments);
        }

        @Override
        public @Nullable Global symbol(String name) {
          return null;
        }
      };
    }

    @Override
    public Location locationOf(int offset) {
      Position position = source.position(offset);
      return new Location(position.file(), position.line(), position.column());
    }

    @Override
    public Attributes functionAttributes() {
      return context.functions.commonAttributes();
    }

    @Override
    public int wavefrontSize() {
      return context.options.wavefrontSize();
    }
  }
}
