package gpucc.irgen;

import static gpucc.ir.Type.CONSTANT_PTR;
import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.PTR;

import gpucc.ir.AddressSpace;
import gpucc.ir.Builder;
import gpucc.ir.CallSite;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Intrinsic;
import gpucc.ir.Linkage;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Mangler;
import gpucc.sema.abi.Subobject;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Emits virtual tables and the thunks in them, and reads them in code. */
final class VirtualTables {
  private static final int ENTRY_BYTES = 8;

  private final ModuleContext context;
  private final Map<VirtualTable, GlobalVariable> tables = new HashMap<>();

  VirtualTables(ModuleContext context) {
    this.context = context;
  }

  GlobalVariable get(VirtualTable table) {
    GlobalVariable global = tables.get(table);
    if (global != null) return global;
    gpucc.ir.Type type = gpucc.ir.Type.array(PTR, table.entries().size());
    global =
        context.variables.unnamed(
            "__vtable." + tables.size(), Constant.zero(type), ENTRY_BYTES, AddressSpace.CONSTANT);
    tables.put(table, global);
    List<Constant> entries = new ArrayList<>();
    for (VirtualTable.Entry entry : table.entries()) {
      entries.add(
          switch (entry) {
            case VirtualTable.Distance(long bytes) ->
                bytes == 0 ? Constant.zero(PTR) : Constant.address(PTR, null, bytes);
            case VirtualTable.Method method -> method(method);
          });
    }
    global.setInitializer(Constant.aggregate(type, entries));
    return global;
  }

  /**
   * What the constructors and destructor of a base with virtual bases must be told, as it depends
   * on the complete object. It has a distance and a table for each of {@link #dynamicParts}, then a
   * pointer to the same for each direct base that needs it.
   */
  GlobalVariable forBase(Subobject base) {
    List<VirtualTable> own = VirtualTable.allOf(base);
    List<Constant> entries = new ArrayList<>();
    for (Subobject part : dynamicParts(base)) {
      long distance = part.offset() - base.offset();
      entries.add(Constant.address(CONSTANT_PTR, null, distance));
      int index = 0;
      while (own.get(index).offset() != distance) index++;
      entries.add(get(own.get(index)));
    }
    for (Subobject inner : base.bases()) {
      entries.add(
          !inner.isVirtual() && hasVirtualBases(inner)
              ? forBase(inner)
              : Constant.zero(CONSTANT_PTR));
    }
    Constant value = Constant.aggregate(gpucc.ir.Type.array(CONSTANT_PTR, entries.size()), entries);
    return context.variables.unnamed("__base_tables", value, ENTRY_BYTES, AddressSpace.CONSTANT);
  }

  /** The subobjects that start with a table pointer, which some of them share. */
  static List<Subobject> dynamicParts(Subobject object) {
    List<Subobject> parts = new ArrayList<>(object.all());
    parts.removeIf(part -> !Layouts.of(part.type()).isDynamic());
    return parts;
  }

  static boolean hasVirtualBases(Subobject object) {
    return !Layouts.of(object.type()).virtualBases().isEmpty();
  }

  private Constant method(VirtualTable.Method method) {
    Function overrider = method.overrider();
    boolean isHostOnly = overrider.target == Function.Target.HOST && !overrider.isConstexpr;
    if (overrider.isPure || overrider.isConsteval || overrider.isDeleted || isHostOnly) {
      return Constant.zero(PTR);
    }
    gpucc.ir.Function target = context.functions.get(overrider, overrider.span);
    List<ClassType> covariance =
        covariance(overrider.type.result(), method.declared().type.result());
    if (method.adjustment() == 0 && covariance.isEmpty()) return target;
    String symbol =
        target.name()
            + ".thunk."
            + method.adjustment()
            + (covariance.isEmpty() ? "" : "." + Mangler.mangleType(covariance.getLast()));
    gpucc.ir.Function known = context.module.function(symbol);
    if (known != null) return known;
    Builder builder = thunk(symbol, overrider);
    List<Value> arguments = new ArrayList<>(builder.function().arguments());
    int self = thisIndex(overrider);
    arguments.set(self, builder.offset(arguments.get(self), method.adjustment()));
    Value result = builder.call(target, arguments);
    finish(
        builder,
        covariance.isEmpty() ? result : BaseCasts.pointerToBase(builder, result, covariance));
    return builder.function();
  }

  /** The path from the class that an overrider returns to the one that its caller expects. */
  private static List<ClassType> covariance(Type returned, Type expected) {
    if (!returned.isPointer() && !returned.isReference()) return List.of();
    Type from = (returned.isPointer() ? returned.pointee() : returned.nonReference()).unqualified();
    Type to = (expected.isPointer() ? expected.pointee() : expected.nonReference()).unqualified();
    return from.equals(to) ? List.of() : BaseCasts.path((ClassType) from, (ClassType) to);
  }

  /** What a pointer to a virtual function points to: a function that makes the virtual call. */
  gpucc.ir.Function dispatcher(Function function) {
    String symbol = Mangler.mangle(function) + ".virtual";
    gpucc.ir.Function known = context.module.function(symbol);
    if (known != null) return known;
    Builder builder = thunk(symbol, function);
    gpucc.ir.Function thunk = builder.function();
    Value callee =
        entry(builder, thunk.argument(thisIndex(function)), VirtualTable.indexOf(function), PTR);
    finish(builder, builder.call(thunk.returnType(), callee, thunk.arguments(), CallSite.PLAIN));
    if (context.linkageOf(function, gpucc.sema.model.Linkage.INLINE) != Linkage.INTERNAL) {
      thunk.setLinkage(Linkage.LINKONCE_ODR);
    }
    return thunk;
  }

  /** Loads an entry of the table that an object points to. */
  static Value entry(Builder builder, Value object, int index, gpucc.ir.Type type) {
    return word(builder, tableOf(builder, object), index, type);
  }

  static Value completeObject(Builder builder, Value object) {
    return builder.ptrAdd(
        object, word(builder, deletionEntries(builder, object), 0, I64), Flags.INBOUNDS);
  }

  /** The dynamic type's {@link ClassType#deallocator}, which may be null. */
  static Value deallocator(Builder builder, Value object) {
    return builder.select(
        builder.compare(Predicate.SGT, entry(builder, object, 0, I64), 0),
        word(builder, deletionEntries(builder, object), 1, PTR),
        Constant.zero(PTR));
  }

  /** Where the distance to the complete object is: first in the table, or where that entry says. */
  private static Value deletionEntries(Builder builder, Value object) {
    Value index =
        builder.intrinsic(Intrinsic.SMAX, entry(builder, object, 0, I64), Constant.i64(0));
    return builder.element(tableOf(builder, object), index, ENTRY_BYTES, Flags.INBOUNDS);
  }

  private static Value tableOf(Builder builder, Value object) {
    return builder.addressSpaceCast(builder.load(PTR, object, ENTRY_BYTES), AddressSpace.CONSTANT);
  }

  /** Loads an entry of a table in constant memory. */
  static Value word(Builder builder, Value table, int index, gpucc.ir.Type type) {
    Value address = builder.offset(table, (long) ENTRY_BYTES * index);
    return builder.load(type, address, MemoryAccess.plain(ENTRY_BYTES), Flags.INVARIANT);
  }

  private static int thisIndex(Function function) {
    return CallShape.isByAddress(function.type.result()) ? 1 : 0;
  }

  private Builder thunk(String symbol, Function model) {
    gpucc.ir.Function thunk =
        context.module.addFunction(symbol, CallShape.signature(model.type, true));
    thunk.setLinkage(Linkage.INTERNAL);
    thunk.setAttributes(context.functions.attributes(model));
    return Builder.atEnd(thunk.addBlock("entry"));
  }

  private static void finish(Builder builder, Value result) {
    if (result.type().isVoid()) builder.ret();
    else builder.ret(result);
  }
}
