package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Fetches from texture objects and accesses to surface objects, which are calls of the device
 * library. Only a whole module has that part of it.
 */
final class PtxTextures extends PtxTranslator {
  private static final int AXES = 3;
  private static final int LARGEST_ACCESS = 16;

  private String geometry = "";
  private List<String> coordinates = List.of();

  PtxTextures(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the instruction is of another family. */
  boolean translate() {
    switch (instruction.name) {
      case "tex" -> fetch();
      case "tld4" -> gather();
      case "suld" -> accessSurface(true);
      case "sust" -> accessSurface(false);
      default -> {
        return false;
      }
    }
    return true;
  }

  /**
   * Reads {@code [object, {coordinates}]}, and gives the object and the layer, which comes first.
   */
  private List<Value> place(int index) {
    geometry = instruction.takeAny("1d", "2d", "3d", "a1d", "a2d", "cube", "acube");
    String operand = instruction.operand(index);
    if (geometry.isEmpty() || !operand.startsWith("[") || !operand.endsWith("]")) {
      throw instruction.unsupported();
    }
    List<String> parts = PtxInstruction.split(operand.substring(1, operand.length() - 1));
    if (parts.size() != 2) throw instruction.unsupported();
    coordinates = new ArrayList<>(machine.parts(parts.getLast()));
    boolean isLayered = geometry.startsWith("a") && !coordinates.isEmpty();
    Value layer =
        isLayered ? machine.read(coordinates.removeFirst(), PtxType.U32) : Constant.i32(0);
    return new ArrayList<>(List.of(machine.read(parts.getFirst(), PtxType.U64), layer));
  }

  /** Always three, though a list may be padded or shorter. */
  private List<Value> triple(List<String> operands, PtxType type) {
    int used = geometry.endsWith("1d") ? 1 : geometry.endsWith("2d") ? 2 : AXES;
    if (operands.size() < used) throw instruction.unsupported();
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < AXES; i++) {
      values.add(i < used ? machine.read(operands.get(i), type) : Constant.zero(type.type()));
    }
    return values;
  }

  private void fetch() {
    List<Value> arguments = place(1);
    String mipmap = instruction.takeAny("base", "level", "grad");
    int extra = mipmap.equals("grad") ? 2 : mipmap.equals("level") ? 1 : 0;
    if (instruction.operands.size() != 2 + extra) throw instruction.unsupported();
    if (!instruction.type(1).isFloat()) {
      if (!geometry.equals("1d") || extra != 0) throw instruction.unsupported();
      texels("index", List.of(arguments.getFirst(), triple(coordinates, PtxType.U32).getFirst()));
      return;
    }
    arguments.addAll(triple(coordinates, PtxType.F32));
    if (extra == 2) {
      for (int i = 2; i < 4; i++) {
        arguments.addAll(triple(machine.parts(instruction.operand(i)), PtxType.F32));
      }
    } else {
      arguments.add(extra == 1 ? source(2, PtxType.F32) : Constant.fp(Type.FLOAT, 0));
    }
    texels(geometry.replace("a", ""), arguments);
  }

  private void gather() {
    List<Value> arguments = place(1).subList(0, 1);
    String channel = instruction.takeAny("r", "g", "b", "a");
    if (!geometry.equals("2d") || channel.isEmpty() || instruction.operands.size() != 2) {
      throw instruction.unsupported();
    }
    arguments.addAll(triple(coordinates, PtxType.F32).subList(0, 2));
    arguments.add(Constant.i32("rgba".indexOf(channel)));
    texels("gather", arguments);
  }

  /**
   * The destination is four registers, and perhaps a predicate that says that they were resident.
   */
  private void texels(String function, List<Value> arguments) {
    String[] destinations = instruction.operand(0).split("\\|", -1);
    List<String> registers = machine.parts(destinations[0].strip());
    PtxType channel = instruction.type(0);
    if (!instruction.take("v4")
        || registers.size() != 4
        || channel.bits() != 32
        || channel.type().isVector()) {
      throw instruction.unsupported();
    }
    Value four =
        library(
            "__gpucc_ptx_tex_" + function + (channel.isFloat() ? "_float" : "_uint"),
            arguments.toArray(new Value[0]));
    for (int i = 0; i < registers.size(); i++) {
      machine.write(registers.get(i), builder.extractValue(four, i), false);
    }
    if (destinations.length > 1) machine.write(destinations[1].strip(), Constant.bool(true), false);
  }

  /** The library takes and gives the bytes as two words of 64 bits. */
  private void accessSurface(boolean isLoad) {
    List<Value> arguments = place(isLoad ? 1 : 0);
    arguments.addAll(triple(coordinates, PtxType.U32));
    String mode = instruction.takeAny("trap", "clamp", "zero");
    arguments.add(Constant.i32(List.of("zero", "clamp", "trap").indexOf(mode)));
    instruction.takeAny("ca", "cg", "cs", "cv", "wb", "wt");
    String vector = instruction.takeAny("v2", "v4");
    List<String> registers = machine.parts(instruction.operand(isLoad ? 0 : 1));
    PtxType element = instruction.type(0);
    int bytes = registers.size() * element.bits() / 8;
    if (!instruction.take("b")
        || mode.isEmpty()
        || !element.type().isInt()
        || element.bits() < 8
        || element.bits() > 64
        || bytes > LARGEST_ACCESS
        || registers.size() != (vector.isEmpty() ? 1 : vector.charAt(1) - '0')) {
      throw instruction.unsupported();
    }
    int perWord = 64 / element.bits();
    if (isLoad) {
      Value words = library("__gpucc_ptx_suld_" + bytes, arguments.toArray(new Value[0]));
      for (int i = 0; i < registers.size(); i++) {
        Value word = builder.extractValue(words, i / perWord);
        machine.write(
            registers.get(i),
            builder.slice(word, i % perWord * element.bits(), element.type()),
            false);
      }
      return;
    }
    Value[] words = {Constant.i64(0), Constant.i64(0)};
    for (int i = 0; i < registers.size(); i++) {
      Value part = builder.zext(machine.read(registers.get(i), element), Type.I64);
      words[i / perWord] =
          builder.or(words[i / perWord], builder.shl(part, (long) (i % perWord) * element.bits()));
    }
    arguments.addAll(List.of(words));
    library("__gpucc_ptx_sust_" + bytes, arguments.toArray(new Value[0]));
  }
}
