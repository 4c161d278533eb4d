package gpucc.emulator.fusion;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.wave.Wave;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the class of a {@link LaneCode}. Each function is in a static final field, and the method
 * is:
 *
 * <pre>
 * before
 * try {
 *   for (each range of lanes that are on) for (lane in range) eachLane
 *   lane = 64
 * } catch (IndexOutOfBoundsException) {}
 * after
 * return lane
 * </pre>
 */
final class LoopWriter {
  /** The runtime's JVM options name this class, to have it compiled early. */
  private static final ClassDesc GENERATED = ClassDesc.of("gpucc.emulator.fusion.FusedLoop");

  private static final ClassDesc BASE = describe(LaneLoop.class);
  private static final ClassDesc WAVE = describe(Wave.class);
  private static final ClassDesc NARROW = describe(Lane32.class);
  private static final ClassDesc WIDE = describe(Lane64.class);
  private static final ClassDesc ON_WAVE = describe(WaveFunction.class);

  private static final int WAVE_LOCAL = 1;
  private static final int LANES_LOCAL = 2;
  private static final int END_LOCAL = 4;
  private static final int FIRST_VALUE_LOCAL = 5;
  private static final int LANE_LOCAL = local(Value.LANE);

  private final LaneCode lanes;
  private final List<Object> functions = new ArrayList<>();
  private final List<ClassDesc> functionTypes = new ArrayList<>();
  private final Map<Integer, Integer> rowLocals = new TreeMap<>();

  private LoopWriter(LaneCode lanes) {
    this.lanes = lanes;
  }

  static LaneLoop load(LaneCode lanes) {
    LoopWriter writer = new LoopWriter(lanes);
    byte[] bytes = ClassFile.of().build(GENERATED, writer::writeClass);
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes, writer.functions.toArray(), true)
          .lookupClass()
          .asSubclass(LaneLoop.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot load a fused loop", e);
    }
  }

  private void writeClass(ClassBuilder type) {
    type.withSuperclass(BASE).withFlags(ACC_FINAL);
    type.withMethodBody(
        INIT_NAME,
        MTD_void,
        0,
        code -> code.aload(0).invokespecial(BASE, INIT_NAME, MTD_void).return_());
    type.withMethodBody("run", MethodTypeDesc.of(CD_int, WAVE, CD_long), 0, this::writeRun);
    for (int i = 0; i < functions.size(); i++) {
      type.withField(fieldName(i), functionTypes.get(i), ACC_STATIC | ACC_FINAL);
    }
    type.withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, this::writeInitialiser);
  }

  private void writeInitialiser(CodeBuilder code) {
    ClassDesc array = CD_Object.arrayType();
    MethodTypeDesc classData =
        MethodTypeDesc.of(CD_Object, CD_MethodHandles_Lookup, CD_String, CD_Class);
    code.invokestatic(CD_MethodHandles, "lookup", MethodTypeDesc.of(CD_MethodHandles_Lookup));
    code.ldc(DEFAULT_NAME).ldc(array).invokestatic(CD_MethodHandles, "classData", classData);
    code.checkcast(array);
    for (int i = 0; i < functions.size(); i++) {
      code.dup().loadConstant(i).aaload().checkcast(functionTypes.get(i));
      code.putstatic(GENERATED, fieldName(i), functionTypes.get(i));
    }
    code.return_();
  }

  private void writeRun(CodeBuilder code) {
    Label range = code.newLabel();
    Label rangeEnd = code.newLabel();
    Label done = code.newLabel();
    Label leave = code.newLabel();
    code.iconst_0().istore(local(Value.ZERO));
    writeAll(code, lanes.before, leave);
    writeRowLoads(code);

    code.labelBinding(range).lload(LANES_LOCAL).lconst_0().lcmp().ifeq(done);
    writeNextRange(code);
    Label test = code.newBoundLabel();
    code.iload(LANE_LOCAL).iload(END_LOCAL).if_icmpge(range);
    // The JIT moves an array's check out of the loop only if no way out of the loop comes first.
    for (int vgpr : rowLocals.keySet()) pushElement(code, vgpr).iaload().pop();
    Label body = code.newBoundLabel();
    writeAll(code, lanes.eachLane, leave);
    code.iinc(LANE_LOCAL, 1).labelBinding(rangeEnd).goto_(test);

    code.labelBinding(done).loadConstant(Long.SIZE).istore(LANE_LOCAL).goto_(leave);
    Label handler = code.newBoundLabel();
    code.exceptionCatch(body, rangeEnd, handler, describe(IndexOutOfBoundsException.class));
    code.pop().labelBinding(leave);
    writeAll(code, lanes.after, leave);
    code.iload(LANE_LOCAL).ireturn();
  }

  /** Takes the lowest row of ones from the mask. Adding its lowest bit carries to the row's end. */
  private static void writeNextRange(CodeBuilder code) {
    MethodTypeDesc count = MethodTypeDesc.of(CD_int, CD_long);
    code.lload(LANES_LOCAL).invokestatic(CD_Long, "numberOfTrailingZeros", count);
    code.istore(LANE_LOCAL).lload(LANES_LOCAL).lconst_1().iload(LANE_LOCAL).lshl().ladd();
    code.dup2().invokestatic(CD_Long, "numberOfTrailingZeros", count).istore(END_LOCAL);
    code.lload(LANES_LOCAL).land().lstore(LANES_LOCAL);
  }

  private void writeRowLoads(CodeBuilder code) {
    for (Statement statement : lanes.eachLane) {
      if (statement instanceof Statement.Read read) rowLocals.put(read.vgpr(), 0);
      if (statement instanceof Statement.Write write) rowLocals.put(write.vgpr(), 0);
    }
    int local = FIRST_VALUE_LOCAL + 2 * lanes.valueCount();
    for (Map.Entry<Integer, Integer> row : rowLocals.entrySet()) {
      row.setValue(local);
      code.aload(WAVE_LOCAL).getfield(WAVE, "vgprs", CD_int.arrayType(2));
      code.loadConstant(row.getKey()).aaload().dup().astore(local++);
      code.arraylength().pop(); // With a test for null in the loop, the bounds checks stay there.
    }
  }

  private void writeAll(CodeBuilder code, List<Statement> statements, Label leave) {
    for (Statement statement : statements) {
      switch (statement) {
        case Statement.Constant(Value result, long bits) ->
            storePair(code.loadConstant(bits), result);
        case Statement.Narrow(Value result, Lane32 function, Value a, Value b, Value c) -> {
          push(code, function, NARROW);
          pushWords(code, a, b, c);
          code.invokeinterface(NARROW, "apply", MethodTypeDesc.of(CD_int, CD_int, CD_int, CD_int));
          code.istore(local(result));
        }
        case Statement.Wide(Value result, Lane64 function, Value a, Value b, Value c) -> {
          push(code, function, WIDE);
          pushPairs(code, a, b, c);
          applyToPairs(code, WIDE, CD_long, result);
        }
        case Statement.OnWave(Value result, WaveFunction function, Value a, Value b) -> {
          push(code, function, ON_WAVE);
          pushPairs(code.aload(WAVE_LOCAL), a, b);
          applyToPairs(code, ON_WAVE, WAVE, result);
        }
        case Statement.Read(Value result, int vgpr) ->
            pushElement(code, vgpr).iaload().istore(local(result));
        case Statement.Write(int vgpr, Value word) -> {
          pushWords(pushElement(code, vgpr), word);
          code.iastore();
        }
        case Statement.RequireBelow(Value a, Value b) -> {
          pushPairs(code, a, b);
          code.invokestatic(
              CD_Long, "compareUnsigned", MethodTypeDesc.of(CD_int, CD_long, CD_long));
          code.ifge(leave);
        }
      }
    }
  }

  private static void applyToPairs(CodeBuilder code, ClassDesc owner, ClassDesc first, Value into) {
    code.invokeinterface(owner, "apply", MethodTypeDesc.of(CD_long, first, CD_long, CD_long));
    storePair(code, into);
  }

  private static void storePair(CodeBuilder code, Value into) {
    if (into.isPair()) {
      code.lstore(local(into));
    } else {
      code.l2i().istore(local(into));
    }
  }

  private static void pushWords(CodeBuilder code, Value... values) {
    for (Value value : values) {
      if (value.isPair()) {
        code.lload(local(value)).l2i();
      } else {
        code.iload(local(value));
      }
    }
  }

  private static void pushPairs(CodeBuilder code, Value... values) {
    for (Value value : values) {
      if (value.isPair()) {
        code.lload(local(value));
      } else {
        code.iload(local(value)).i2l();
      }
    }
  }

  private void push(CodeBuilder code, Object function, ClassDesc type) {
    code.getstatic(GENERATED, fieldName(functions.size()), type);
    functions.add(function);
    functionTypes.add(type);
  }

  private CodeBuilder pushElement(CodeBuilder code, int vgpr) {
    return code.aload(rowLocals.getOrDefault(vgpr, 0)).iload(LANE_LOCAL);
  }

  private static int local(Value value) {
    return FIRST_VALUE_LOCAL + 2 * value.id();
  }

  private static String fieldName(int index) {
    return "f".concat(Integer.toString(index));
  }

  private static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }
}
