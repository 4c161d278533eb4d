package gpucc.ir.text;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Location;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.Type;
import gpucc.ir.Visibility;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes a module as text that {@code llvm-as} accepts. {@link BodyPrinter} does the code. */
public final class IrPrinter {
  private static final String DEVICE_LAYOUT =
      "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32"
          + "-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128"
          + "-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";
  private static final String HOST_LAYOUT =
      "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128";

  private final StringBuilder out = new StringBuilder();
  private final Map<String, String> intrinsics = new TreeMap<>();
  private final List<String> nodes = new ArrayList<>();
  private final Map<String, Integer> nodeNumbers = new HashMap<>();

  private final boolean keepsLocations;
  private String lastFile = "";

  private IrPrinter(boolean keepsLocations) {
    this.keepsLocations = keepsLocations;
  }

  public static String print(Module module) {
    return new IrPrinter(false).module(module);
  }

  /**
   * Also keeps source locations, which {@link IrParser} reads back. Each is a comment on the line
   * before, {@code ;@ LINE COLUMN "FILE"}, without the file where it is that of the previous one.
   */
  public static String printWithLocations(Module module) {
    return new IrPrinter(true).module(module);
  }

  void locate(Location location) {
    if (!keepsLocations || !location.isKnown()) return;
    out.append(Spelling.LOCATION).append(location.line()).append(' ').append(location.column());
    if (!location.file().equals(lastFile)) {
      out.append(' ').append(Spelling.quote(location.file().getBytes(StandardCharsets.UTF_8)));
    }
    lastFile = location.file();
    out.append('\n');
  }

  /** One function by itself, for messages and debugging. */
  public static String print(Function function) {
    IrPrinter printer = new IrPrinter(false);
    printer.function(function);
    return printer.out.toString();
  }

  private String module(Module module) {
    for (GlobalVariable variable : module.variables()) variable(variable);
    specialArrays(module);
    for (Function function : module.functions()) function(function);
    if (!intrinsics.isEmpty()) out.append('\n');
    for (String declaration : intrinsics.values()) out.append(declaration).append('\n');
    metadata(module);

    StringBuilder head = new StringBuilder();
    head.append("source_filename = ").append(Spelling.quote(module.sourceName()));
    head.append("\ntarget datalayout = \"").append(module.isDevice() ? DEVICE_LAYOUT : HOST_LAYOUT);
    head.append("\"\ntarget triple = ").append(Spelling.quote(module.triple())).append("\n\n");
    Set<String> comdats = new TreeSet<>();
    for (Global global : module.globals()) {
      if (global.comdat() != null && !global.isDeclaration()) comdats.add(global.comdat());
    }
    for (String comdat : comdats) {
      head.append('$').append(Spelling.name(comdat)).append(" = comdat any\n");
    }
    if (!comdats.isEmpty()) head.append('\n');
    return head.append(out).toString();
  }

  private void variable(GlobalVariable variable) {
    locate(variable.location());
    out.append(constant(variable)).append(" = ");
    if (variable.isDeclaration() && variable.linkage() != Linkage.EXTERN_WEAK) {
      out.append("external ");
    }
    linkage(variable);
    if (variable.hasUnnamedAddress()) out.append("unnamed_addr ");
    if (variable.addressSpace() != 0) out.append("addrspace(" + variable.addressSpace() + ") ");
    if (variable.isExternallyInitialized()) out.append("externally_initialized ");
    out.append(variable.isReadOnly() ? "constant " : "global ").append(variable.valueType());
    Constant initializer = variable.initializer();
    if (initializer != null) out.append(' ').append(constant(initializer));
    placement(variable, ", ");
    out.append('\n');
  }

  private void linkage(Global global) {
    Linkage linkage = global.linkage();
    if (global.isDeclaration() ? linkage == Linkage.EXTERN_WEAK : linkage != Linkage.EXTERNAL) {
      out.append(Spelling.keyword(linkage)).append(' ');
    }
    if (global.visibility() != Visibility.DEFAULT && !linkage.isLocal()) {
      out.append(Spelling.keyword(global.visibility())).append(' ');
    }
  }

  private void placement(Global global, String separator) {
    String section = global.section();
    if (section != null) out.append(separator).append("section ").append(Spelling.quote(section));
    String comdat = global.comdat();
    if (comdat != null && !global.isDeclaration()) {
      out.append(separator).append("comdat");
      if (!comdat.equals(global.name())) out.append("($" + Spelling.name(comdat) + ")");
    }
    if (global.alignment() > 0) out.append(separator).append("align ").append(global.alignment());
    if (global instanceof Function && global.isDeclaration()) return;
    for (Map.Entry<String, Metadata.Node> entry : global.metadata().entrySet()) {
      out.append(separator).append('!').append(entry.getKey());
      out.append(' ').append(item(entry.getValue()));
    }
  }

  private void specialArrays(Module module) {
    String space = module.isDevice() ? "addrspace(1) " : "";
    List<Constant> entries = new ArrayList<>();
    Type entryType = Type.struct(Type.I32, Type.PTR, Type.PTR);
    for (Module.Constructor constructor : module.constructors()) {
      Constant priority = Constant.i32(constructor.priority());
      Constant none = Constant.zero(Type.PTR);
      entries.add(Constant.aggregate(entryType, List.of(priority, constructor.function(), none)));
    }
    appendingArray("llvm.global_ctors", space, entries, "");
    entries = new ArrayList<>();
    for (Global used : module.compilerUsed()) entries.add(Constant.address(Type.PTR, used, 0));
    appendingArray("llvm.compiler.used", space, entries, ", section \"llvm.metadata\"");
  }

  private void appendingArray(String name, String space, List<Constant> entries, String suffix) {
    if (entries.isEmpty()) return;
    Type type = Type.array(entries.getFirst().type(), entries.size());
    out.append('@').append(name).append(" = appending ").append(space).append("global ");
    out.append(typed(Constant.aggregate(type, entries))).append(suffix).append('\n');
  }

  private void function(Function function) {
    BodyPrinter body = new BodyPrinter(this, function, out);
    out.append('\n');
    locate(function.location());
    out.append(function.isDeclaration() ? "declare " : "define ");
    linkage(function);
    if (function.isKernel()) out.append("amdgpu_kernel ");
    out.append((attributes(function.returnAttributes()) + " ").stripLeading());
    out.append(function.returnType()).append(' ').append(constant(function)).append('(');
    for (Argument argument : function.arguments()) {
      if (argument.index() > 0) out.append(", ");
      out.append(argument.type()).append(attributes(argument.attributes()));
      if (!function.isDeclaration()) out.append(' ').append(body.value(argument));
    }
    if (function.signature().variadic()) {
      out.append(function.arguments().isEmpty() ? "..." : ", ...");
    }
    out.append(')');
    if (function.hasUnnamedAddress()) out.append(" unnamed_addr");
    out.append(attributes(function.attributes()));
    placement(function, " ");
    if (!function.isDeclaration()) body.print();
    out.append('\n');
  }

  /** Each attribute with a space before it. */
  String attributes(Attributes attributes) {
    if (attributes.isEmpty()) return "";
    StringBuilder text = new StringBuilder();
    for (Attribute attribute : Attribute.values()) {
      if (!attributes.has(attribute)) continue;
      text.append(' ').append(attribute.keyword());
      Type pointee = attribute.hasType() ? attributes.type(attribute) : null;
      if (pointee != null) {
        text.append('(').append(pointee).append(')');
      } else if (attribute == Attribute.ALIGN) {
        text.append(' ').append(attributes.number(attribute));
      } else if (attribute.hasNumber()) {
        text.append('(').append(attributes.number(attribute)).append(')');
      }
    }
    for (Map.Entry<String, String> entry : attributes.strings().entrySet()) {
      text.append(' ').append(Spelling.quote(entry.getKey()));
      if (!entry.getValue().isEmpty()) text.append('=').append(Spelling.quote(entry.getValue()));
    }
    return text.toString();
  }

  private static String braces(List<String> members, boolean packed) {
    String text = members.isEmpty() ? "{}" : "{ " + String.join(", ", members) + " }";
    return packed ? "<" + text + ">" : text;
  }

  String typed(Constant constant) {
    return constant.type() + " " + constant(constant);
  }

  String constant(Constant constant) {
    if (constant instanceof Global global) return "@" + Spelling.name(global.name());
    if (constant instanceof Constant.Fp number) return floatingPoint(number);
    if (constant instanceof Constant.Bytes bytes) return "c" + Spelling.quote(bytes.toArray());
    if (constant instanceof Constant.Address address) return address(address);
    if (constant instanceof Constant.Undef && constant.type() instanceof Type.Opaque) {
      return "poison";
    }
    if (!(constant instanceof Constant.Aggregate aggregate)) return constant.toString();
    List<String> members = new ArrayList<>();
    for (Constant member : aggregate.members()) members.add(typed(member));
    if (aggregate.type() instanceof Type.Struct struct) return braces(members, struct.packed());
    String list = String.join(", ", members);
    return aggregate.type().isVector() ? "<" + list + ">" : "[" + list + "]";
  }

  private static String floatingPoint(Constant.Fp number) {
    if (number.type().bits() == 16) {
      return (number.type().equals(Type.HALF) ? "0xH" : "0xR") + Spelling.hex(number.bits(), 4);
    }
    double value = number.value();
    if (Math.abs(value) < 1e6 && value * 64 == Math.rint(value * 64)) return Double.toString(value);
    long bits = number.bits();
    if (number.type().equals(Type.FLOAT)) {
      // Widening in hardware would quiet a signalling NaN.
      bits =
          Double.isNaN(value)
              ? (bits >>> 31) << 63 | 0x7ffL << 52 | (bits & 0x7fffff) << 29
              : Double.doubleToRawLongBits(value);
    }
    return "0x" + Spelling.hex(bits, 16);
  }

  private String address(Constant.Address address) {
    Global base = address.base();
    Type type = address.type();
    if (base == null) {
      return "inttoptr (i" + type.bits() + " " + address.offset() + " to " + type + ")";
    }
    String text = constant(base);
    Type current = base.type();
    if (address.offset() != 0) {
      text = "getelementptr (i8, " + current + " " + text + ", i64 " + address.offset() + ")";
    }
    Type pointer = type.isPointer() ? type : type.bits() > current.bits() ? Type.PTR : current;
    if (!pointer.equals(current)) {
      text = "addrspacecast (" + current + " " + text + " to " + pointer + ")";
    }
    return type.isPointer() ? text : "ptrtoint (" + pointer + " " + text + " to " + type + ")";
  }

  void declareIntrinsic(String name, String declaration) {
    intrinsics.put(name, declaration);
  }

  /** A reference to the node with this text. */
  String node(String text) {
    Integer number = nodeNumbers.putIfAbsent(text, nodes.size());
    if (number != null) return "!" + number;
    nodes.add(text);
    return "!" + (nodes.size() - 1);
  }

  /** A loop's identity is a node that lists itself first. */
  String loopNode(String property) {
    String reference = node(property);
    return node("distinct !{!" + nodes.size() + ", " + reference + "}");
  }

  private String item(Metadata item) {
    if (item instanceof Metadata.Text text) return "!" + Spelling.quote(text.text());
    if (item instanceof Metadata.Scalar scalar) return typed(scalar.value());
    return node(list(((Metadata.Node) item).items()));
  }

  private String list(List<? extends Metadata> items) {
    List<String> texts = new ArrayList<>();
    for (Metadata item : items) texts.add(item(item));
    return "!{" + String.join(", ", texts) + "}";
  }

  private void metadata(Module module) {
    if (!nodes.isEmpty() || !module.metadata().isEmpty()) out.append('\n');
    for (Map.Entry<String, List<Metadata.Node>> entry : module.metadata().entrySet()) {
      out.append('!')
          .append(entry.getKey())
          .append(" = ")
          .append(list(entry.getValue()))
          .append('\n');
    }
    for (int i = 0; i < nodes.size(); i++) {
      out.append('!').append(i).append(" = ").append(nodes.get(i)).append('\n');
    }
  }
}
