package gpucc.driver.link;

import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Linkage;
import gpucc.ir.Module;
import gpucc.ir.Signature;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.irgen.ptx.PtxModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets PTX and C++ call each other. PTX passes pointers and floats as integers, so a function that
 * one side declares with scalars of the other's sizes becomes an adapter. The linker refuses other
 * differences.
 */
final class PtxCalls {
  private PtxCalls() {}

  static void adapt(List<Module> modules) {
    Map<String, Function> defined = new HashMap<>();
    for (Module module : modules) {
      for (Function function : module.definedFunctions()) {
        if (!function.linkage().isLocal()) defined.putIfAbsent(function.name(), function);
      }
    }
    for (Module module : modules) {
      for (Function declared : module.functions()) {
        Function callee = declared.isDeclaration() ? defined.get(declared.name()) : null;
        if (callee != null
            && isPtx(callee) != isPtx(declared)
            && !callee.signature().equals(declared.signature())
            && haveSameBits(callee.signature(), declared.signature())) {
          makeAdapter(module, declared, callee.signature());
        }
      }
    }
  }

  private static boolean isPtx(Function function) {
    return function.attributes().string(PtxModule.PASSES_BITS) != null;
  }

  private static boolean haveSameBits(Signature one, Signature other) {
    if (one.parameters().size() != other.parameters().size()) return false;
    for (int i = 0; i < one.parameters().size(); i++) {
      if (!haveSameBits(one.parameters().get(i), other.parameters().get(i))) return false;
    }
    return one.result().equals(other.result()) || haveSameBits(one.result(), other.result());
  }

  private static boolean haveSameBits(Type one, Type other) {
    return isScalar(one) && isScalar(other) && one.bits() == other.bits();
  }

  private static boolean isScalar(Type type) {
    return type.isInt() || type.isFloat() || type.equals(Type.PTR);
  }

  private static void makeAdapter(Module module, Function adapter, Signature real) {
    String name = adapter.name();
    module.rename(adapter, module.uniqueName(name + ".adapter"));
    adapter.setLinkage(Linkage.INTERNAL);
    Builder builder = Builder.atEnd(adapter.addBlock("entry"));
    List<Value> arguments = new ArrayList<>();
    for (Type type : real.parameters()) {
      arguments.add(builder.reinterpret(adapter.argument(arguments.size()), type));
    }
    Value result = builder.call(module.addFunction(name, real), arguments);
    if (real.result().isVoid()) builder.ret();
    else builder.ret(builder.reinterpret(result, adapter.returnType()));
  }
}
