package gpucc.cli.setup;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.List;

/** The body of a method that does what {@code SwitchBootstraps.typeSwitch} links a call site to. */
final class StaticSwitches {
  private StaticSwitches() {}

  /** Only switches on types are handled; those with constants are rare and stay as they are. */
  static boolean handles(InvokeDynamicInstruction site) {
    return site.bootstrapMethod().methodName().equals("typeSwitch")
        && !site.typeSymbol().parameterType(0).isPrimitive()
        && site.bootstrapArgs().stream()
            .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
  }

  /** Takes the value and the first case to try; gives the case that matches, or -1 for null. */
  static void write(CodeBuilder code, InvokeDynamicInstruction site) {
    Label notNull = code.newLabel();
    code.aload(0).ifnonnull(notNull).iconst_m1().ireturn().labelBinding(notNull);
    List<ConstantDesc> cases = site.bootstrapArgs();
    for (int i = 0; i < cases.size(); i++) {
      Label next = code.newLabel();
      code.aload(0).instanceOf((ClassDesc) cases.get(i)).ifeq(next);
      code.iload(1).loadConstant(i).if_icmpgt(next);
      code.loadConstant(i).ireturn().labelBinding(next);
    }
    code.loadConstant(cases.size()).ireturn();
  }
}
