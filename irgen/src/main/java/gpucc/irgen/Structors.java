package gpucc.irgen;

import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Subobject;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a constructor does before its block, and a destructor after it. */
final class Structors {
  private final FunctionEmitter function;
  private final ClassType type;
  private final Place self;
  private final Functions.@Nullable BasePart part;
  private final Subobject subobject;

  /** {@code part} is null for a complete object, and for any class without virtual bases. */
  Structors(FunctionEmitter function, Functions.@Nullable BasePart part) {
    this.function = function;
    this.type = function.source.owner();
    this.self = function.self();
    this.part = part;
    this.subobject = part != null ? part.subobject() : Subobject.completeObject(type);
  }

  void initializeMembers(FunctionBody body) {
    for (Typed initializer : body.baseInitializers()) {
      ClassType base = (ClassType) initializer.type().unqualified();
      int depth = function.cleanups.depth();
      if (base.equals(type)) {
        function.objects.initializeBase(self, initializer, part);
      } else {
        boolean isVirtual = !Layouts.of(type).hasNonVirtualBase(base);
        if (isVirtual && part != null) continue;
        Subobject node = subobject.base(base, isVirtual);
        function.objects.initializeBase(placeOf(node), initializer, partOf(node));
      }
      function.cleanups.endFullExpression(depth);
    }
    installVirtualTables();
    for (Typed.FieldInit field : body.fieldInitializers()) {
      int depth = function.cleanups.depth();
      function.objects.initializeField(self, field);
      function.cleanups.endFullExpression(depth);
    }
  }

  /** Pushes the bases and fields in the order of construction, so that they die in reverse. */
  void scheduleMemberDestruction() {
    installVirtualTables();
    if (part == null) {
      for (ClassType base : Layouts.of(type).virtualBases()) {
        scheduleBase(subobject.base(base, true));
      }
    }
    for (Subobject base : subobject.bases())
      if (!base.isVirtual()) {
        scheduleBase(base);
      }
    for (Field field : type.fields) {
      if (type.isUnion || field.type.destructor() == null) continue;
      function.cleanups.push(() -> function.objects.destroy(self.field(function.builder, field)));
    }
  }

  private void scheduleBase(Subobject base) {
    Function destructor = base.type().destructor();
    if (destructor == null) return;
    function.cleanups.push(
        () ->
            function.calls.callStructor(
                destructor, placeOf(base), partOf(base), List.of(), function.source.span));
  }

  private void installVirtualTables() {
    if (!Layouts.of(type).isDynamic()) return;
    for (VirtualTable table : VirtualTable.allOf(subobject)) {
      Place slot = self.part(function.builder, table.offset(), new PointerType(Primitive.VOID));
      function.accesses.store(slot, function.flat(function.context.virtualTables.get(table)));
    }
  }

  private Place placeOf(Subobject base) {
    return self.part(function.builder, base.offset() - subobject.offset(), base.type());
  }

  private Functions.@Nullable BasePart partOf(Subobject base) {
    if (Layouts.of(base.type()).virtualBases().isEmpty()) return null;
    return new Functions.BasePart(part != null ? part.whole() : type, base);
  }
}
