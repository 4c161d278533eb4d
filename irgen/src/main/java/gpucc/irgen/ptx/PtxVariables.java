package gpucc.irgen.ptx;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.Type;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Variables in global, constant and shared memory. An initial value becomes a packed struct of
 * bytes, addresses and runs of zeros.
 */
final class PtxVariables {
  private static final int SHORTEST_RUN_OF_ZEROS = 64;
  private static final int ADDRESS_BYTES = 8;
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?s)(?:generic\\s*+\\(\\s*+([%$\\w]++)\\s*+\\)|([%$_a-zA-Z][$\\w]*+))\\s*+([-+].*+)?");

  /** {@code 0xFF00(x)} is the second byte of {@code x}. */
  private static final Pattern MASKED = Pattern.compile("(?is)0xff(0{0,14})\\s*+\\((.*)\\)");

  private final PtxDeclaration declaration;
  private final Function<String, PtxScopes.@Nullable Symbol> symbols;
  private final List<Constant> pieces = new ArrayList<>();
  private final ByteArrayOutputStream run = new ByteArrayOutputStream();
  private long size;

  private PtxVariables(
      PtxDeclaration declaration, Function<String, PtxScopes.@Nullable Symbol> symbols) {
    this.declaration = declaration;
    this.symbols = symbols;
  }

  static GlobalVariable declare(Module module, String symbol, PtxDeclaration declaration) {
    GlobalVariable variable =
        module.addVariable(
            symbol, Type.array(Type.I8, declaration.bytes()), addressSpace(declaration));
    variable.setAlignment(declaration.alignment());
    if (variable.addressSpace() == AddressSpace.CONSTANT) {
      variable.setReadOnly(true);
      variable.metadata().put(GlobalVariable.DECLARED_CONSTANT, Metadata.numbers());
    }
    return variable;
  }

  static int addressSpace(PtxDeclaration declaration) {
    return switch (declaration.space()) {
      case "global" -> AddressSpace.GLOBAL;
      case "const" -> AddressSpace.CONSTANT;
      case "shared" -> AddressSpace.LOCAL;
      default ->
          throw new AssemblyException(
              "'." + declaration.space() + "' is allowed only in a function");
    };
  }

  static void define(
      GlobalVariable variable,
      PtxDeclaration declaration,
      Function<String, PtxScopes.@Nullable Symbol> symbols) {
    Type bytes = Type.array(Type.I8, declaration.bytes());
    String text = declaration.initializer();
    if (text != null) {
      variable.setInitializer(new PtxVariables(declaration, symbols).valueOf(text));
    } else {
      boolean isShared = variable.addressSpace() == AddressSpace.LOCAL;
      variable.setInitializer(isShared ? Constant.undef(bytes) : Constant.zero(bytes));
    }
  }

  private Constant valueOf(String text) {
    part(text, 0);
    endRun();
    if (pieces.size() == 1) return pieces.getFirst();
    return Constant.aggregate(
        new Type.Struct(null, pieces.stream().map(Constant::type).toList(), true), pieces);
  }

  /** A vector's elements are one more dimension. */
  private void part(String text, int depth) {
    List<Long> bounds = declaration.bounds();
    if (depth == bounds.size() + (declaration.lanes() > 1 ? 1 : 0)) {
      element(text);
      return;
    }
    if (!text.startsWith("{") || !text.endsWith("}")) throw misfit();
    List<String> parts = PtxInstruction.split(text.substring(1, text.length() - 1));
    long bound = depth < bounds.size() ? bounds.get(depth) : declaration.lanes();
    if (bound != PtxDeclaration.UNBOUNDED && parts.size() > bound) throw misfit();
    long end = size + declaration.bytesFrom(Math.min(depth, bounds.size()));
    for (int i = 0; i < parts.size(); i++) {
      if (isUnalignedAddress(parts, i)) i += ADDRESS_BYTES - 1;
      else part(parts.get(i), depth + 1);
      if (size > Integer.MAX_VALUE) throw declaration.tooLarge();
    }
    padTo(end);
  }

  /** Takes eight bytes that spell one address, as a packed class has them. */
  private boolean isUnalignedAddress(List<String> parts, int first) {
    Matcher low = parts.get(first).endsWith(")") ? MASKED.matcher(parts.get(first)) : null;
    Constant address = low != null && low.matches() ? address(low.group(2).strip()) : null;
    if (low == null || address == null) return false;
    for (int i = 0; i < ADDRESS_BYTES; i++) {
      Matcher next = MASKED.matcher(first + i < parts.size() ? parts.get(first + i) : "");
      if (declaration.type().bits() != 8
          || !next.matches()
          || next.group(1).length() != 2 * i
          || !next.group(2).equals(low.group(2))) {
        throw new AssemblyException("a part of an address is not supported in an initializer");
      }
    }
    add(address);
    return true;
  }

  private void element(String text) {
    int bytes = Math.max(1, declaration.type().bits() / 8);
    Constant address = text.isEmpty() || Character.isDigit(text.charAt(0)) ? null : address(text);
    if (bytes > Long.BYTES || (address != null && bytes != ADDRESS_BYTES)) throw misfit();
    if (address != null) {
      add(address);
      return;
    }
    Matcher masked = text.endsWith(")") ? MASKED.matcher(text) : null;
    long bits =
        masked != null && masked.matches()
            ? PtxConstants.evaluate(masked.group(2)) >> (4 * masked.group(1).length()) & 0xff
            : PtxConstants.bitsOf(text, declaration.type());
    for (int i = 0; i < bytes; i++) run.write((int) (bits >> (8 * i)));
    size += bytes;
  }

  /** Global and constant memory have the same addresses in every space. */
  private @Nullable Constant address(String text) {
    Matcher parts = ADDRESS.matcher(text);
    if (!parts.matches() || text.startsWith("WARP_SZ")) return null;
    String name = parts.group(parts.group(1) != null ? 1 : 2);
    Global base =
        switch (symbols.apply(name)) {
          case PtxScopes.Variable(GlobalVariable it) when it.type().bits() == 64 -> it;
          case PtxScopes.Callee(gpucc.ir.Function it, var _) when !it.isKernel() -> it;
          case null, default ->
              throw new AssemblyException(
                  "an initializer cannot hold the address of '" + name + "'");
        };
    return Constant.address(
        Type.PTR, base, parts.group(3) == null ? 0 : PtxConstants.evaluate(parts.group(3)));
  }

  private void padTo(long end) {
    if (end - size >= SHORTEST_RUN_OF_ZEROS) add(Constant.zero(Type.array(Type.I8, end - size)));
    for (; size < end; size++) run.write(0);
  }

  private void add(Constant piece) {
    endRun();
    pieces.add(piece);
    size += piece.type().size();
  }

  private void endRun() {
    if (run.size() > 0) pieces.add(Constant.bytes(run.toByteArray()));
    run.reset();
  }

  private AssemblyException misfit() {
    return new AssemblyException("the initializer does not fit '" + declaration.name() + "'");
  }
}
