package gpucc.boundary.link;

import gpucc.boundary.BoundaryMessage;
import gpucc.boundary.rewrite.LayoutProbes;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.Severity;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Mangler;
import gpucc.sema.abi.Symbol;
import gpucc.sema.abi.SymbolParser;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares the layouts that the host compiler wrote into its assembly with the device side's. A
 * difference is an error in a class that both sides reach through a kernel's parameter or a device
 * variable, and a warning in any other that device code uses, which may never cross.
 */
final class LayoutCheck {
  private final Diagnostics diagnostics;

  /** The host's constants, by the name of their class. */
  private final Map<Symbol, Map<String, Long>> onHost = new HashMap<>();

  private final Set<ClassType> seen = new HashSet<>();

  LayoutCheck(HostAssembly host, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    for (Map.Entry<String, Map<String, Long>> probe : host.layouts().entrySet()) {
      if (!(SymbolParser.parse(probe.getKey()) instanceof Symbol.Function function)) continue;
      List<Symbol> parameters = function.signature().parameters();
      if (!parameters.isEmpty() && parameters.getFirst() instanceof Symbol.Indirect pointer) {
        onHost.put(pointer.target(), probe.getValue());
      } else if (function.name() instanceof Symbol.Nested member) {
        onHost.put(member.scope(), probe.getValue());
      }
    }
  }

  /** Checks every class that can be reached from a type, which {@code root} carries across. */
  void crossing(Type type, Entity root) {
    if (onHost.isEmpty()) return;
    Deque<Type> waiting = new ArrayDeque<>(List.of(type));
    while (!waiting.isEmpty()) {
      switch (waiting.removeFirst().innermostElement().unqualified()) {
        case PointerType it -> waiting.add(it.pointee());
        case ReferenceType it -> waiting.add(it.referent());
        case FunctionType it -> waiting.addAll(it.parameters());
        case ClassType it when it.isComplete && seen.add(it) -> {
          Diagnostic difference = difference(it);
          if (difference != null) {
            diagnostics.report(difference.withNote(root.span, BoundaryMessage.NOTE_CROSSES, root));
          }
          for (ClassType.Base base : it.bases) waiting.add(base.type());
          for (Field field : it.fields) waiting.add(field.type);
        }
        default -> {}
      }
    }
  }

  void others(List<ClassType> used) {
    for (ClassType type : onHost.isEmpty() ? List.<ClassType>of() : used) {
      Diagnostic difference = seen.add(type) ? difference(type) : null;
      if (difference != null) diagnostics.report(difference.withSeverity(Severity.WARNING));
    }
  }

  private @Nullable Diagnostic difference(ClassType type) {
    if (type.span.isBundled() || type.fields.isEmpty()) return null;
    Map<String, Long> host =
        SymbolParser.parse("_Z1f" + Mangler.mangleType(type)) instanceof Symbol.Function function
            ? onHost.get(function.signature().parameters().getFirst())
            : null;
    if (host == null) return null;
    Map<String, Long> device = new LinkedHashMap<>();
    device.put(LayoutProbes.SIZE, Layouts.sizeOf(type));
    device.put(LayoutProbes.ALIGNMENT, (long) Layouts.alignOf(type));
    addOffsets(type, 0, device);
    for (Map.Entry<String, Long> own : device.entrySet()) {
      long theirs = host.getOrDefault(own.getKey(), -1L);
      if (theirs < 0 || theirs == own.getValue()) continue;
      String what =
          switch (own.getKey()) {
            case LayoutProbes.SIZE -> "the size of '" + type + "'";
            case LayoutProbes.ALIGNMENT -> "the alignment of '" + type + "'";
            default -> "the offset of '" + type + "::" + own.getKey() + "'";
          };
      return Diagnostic.of(type.span, BoundaryMessage.LAYOUT, what, theirs, own.getValue());
    }
    return null;
  }

  private static void addOffsets(ClassType type, long start, Map<String, Long> offsets) {
    for (Field field : type.fields) {
      if (field.isBitField()) continue;
      long offset = start + Layouts.of(type).offsetOf(field);
      if (field.name.isEmpty()) addOffsets((ClassType) field.type.unqualified(), offset, offsets);
      else offsets.put(field.name, offset);
    }
  }
}
