package gpucc.irgen;

import static gpucc.ir.Type.CONSTANT_PTR;
import static gpucc.ir.Type.I64;

import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.Value;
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
  private final @Nullable Value baseTables;
  private final Subobject subobject;

  /** {@code baseTables} is null for a complete object, and for any class without virtual bases. */
  Structors(FunctionEmitter function, @Nullable Value baseTables) {
    this.function = function;
    this.type = function.source.owner();
    this.self = function.self();
    this.baseTables = baseTables;
    this.subobject = Subobject.completeObject(type);
  }

  void initializeMembers(FunctionBody body) {
    for (Typed initializer : body.baseInitializers()) {
      ClassType base = (ClassType) initializer.type().unqualified();
      int depth = function.cleanups.depth();
      if (base.equals(type)) {
        function.objects.initializeBase(self, initializer, baseTables);
      } else {
        boolean isVirtual = !Layouts.of(type).hasNonVirtualBase(base);
        if (isVirtual && baseTables != null) continue;
        Subobject node = subobject.base(base, isVirtual);
        function.objects.initializeBase(placeOf(node), initializer, tablesFor(node));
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
    if (baseTables == null) {
      for (ClassType base : Layouts.of(type).virtualBases()) {
        scheduleBase(subobject.base(base, true));
      }
    }
    for (Subobject base : subobject.bases()) {
      if (!base.isVirtual()) {
        scheduleBase(base);
      }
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
                destructor, placeOf(base), tablesFor(base), List.of(), function.source.span));
  }

  private void installVirtualTables() {
    if (!Layouts.of(type).isDynamic()) return;
    if (baseTables != null) {
      Builder builder = function.builder;
      int count = VirtualTables.dynamicParts(subobject).size();
      for (int i = 0; i < count; i++) {
        Value slot =
            builder.ptrAdd(
                self.pointer(),
                VirtualTables.word(builder, baseTables, 2 * i, I64),
                Flags.INBOUNDS);
        builder.store(
            slot,
            function.flat(VirtualTables.word(builder, baseTables, 2 * i + 1, CONSTANT_PTR)),
            8);
      }
      return;
    }
    for (VirtualTable table : VirtualTable.allOf(subobject)) {
      Place slot = self.part(function.builder, table.offset(), new PointerType(Primitive.VOID));
      function.accesses.store(slot, function.flat(function.context.virtualTables.get(table)));
    }
  }

  private Place placeOf(Subobject base) {
    return self.part(function.builder, base.offset() - subobject.offset(), base.type());
  }

  private @Nullable Value tablesFor(Subobject base) {
    if (!VirtualTables.hasVirtualBases(base)) return null;
    if (baseTables == null) return function.context.virtualTables.forBase(base);
    int index = 2 * VirtualTables.dynamicParts(subobject).size() + subobject.bases().indexOf(base);
    return VirtualTables.word(function.builder, baseTables, index, CONSTANT_PTR);
  }
}
