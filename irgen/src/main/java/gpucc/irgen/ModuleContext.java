package gpucc.irgen;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.Span;
import gpucc.ir.Linkage;
import gpucc.ir.Location;
import gpucc.ir.Module;
import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Mangler;
import gpucc.sema.model.Entity;

/** What the emitters of one module share. */
final class ModuleContext {
  final TranslationUnit unit;
  final DeviceOptions options;
  final Diagnostics diagnostics;
  final Module module;
  final Functions functions = new Functions(this);
  final StaticVariables variables = new StaticVariables(this);
  final VirtualTables virtualTables = new VirtualTables(this);

  ModuleContext(TranslationUnit unit, DeviceOptions options, Diagnostics diagnostics) {
    this.unit = unit;
    this.options = options;
    this.diagnostics = diagnostics;
    this.module = new Module(options.sourceName(), Module.AMDGCN);
  }

  boolean isOpenCl() {
    return unit.language().isOpenCl();
  }

  /** The linkage of a definition that the runtime does not look up. */
  Linkage linkageOf(Entity entity, gpucc.sema.model.Linkage declared) {
    if (!options.relocatable() || Mangler.isFileLocal(entity)) return Linkage.INTERNAL;
    return switch (declared) {
      case INTERNAL -> Linkage.INTERNAL;
      case INLINE -> Linkage.LINKONCE_ODR;
      case EXTERNAL -> Linkage.EXTERNAL;
    };
  }

  /** Code of gpucc's own headers has no location: it takes its caller's when inlined. */
  static Location location(Span span) {
    if (span.isBundled()) return Location.UNKNOWN;
    Position position = span.position();
    return new Location(position.file(), position.line(), position.column());
  }
}
