package gpucc.backend.allocate;

import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at placing the webs of a bank: each goes to a hinted or the lowest free register. */
final class RegisterFile {
  private static final int VCC = Register.VCC.index();

  private final MachineFunction function;
  private final Bank bank;
  private final Coalescer coalescer;
  private final int limit;
  private final List<LiveRange> registers = new ArrayList<>();
  private final BitSet reserved = new BitSet();
  private final LiveRange clobbers = new LiveRange();
  private int used;
  private @Nullable Parities parities;

  RegisterFile(MachineFunction function, Bank bank, Coalescer coalescer, IntList calls) {
    this.function = function;
    this.bank = bank;
    this.coalescer = coalescer;
    this.limit = function.frame().budget().of(bank);
    if (!bank.isSlot()) {
      for (int i = 0; i < calls.size(); i++) clobbers.add(calls.get(i), calls.get(i) + 1, -1);
    }
    if (bank == Bank.SCALAR) reserveScalars();
  }

  private void reserveScalars() {
    reserve(Convention.SPARE);
    if (Convention.usesScratchBuffer(function.target())) reserve(Convention.SCRATCH_RESOURCE);
    if (!function.frame().isKernel() || function.frame().makesCalls()) {
      reserve(Convention.STACK_POINTER);
      reserve(Convention.FRAME_POINTER);
    }
  }

  private void reserve(Register register) {
    reserved.set(register.index(), register.index() + register.count());
  }

  /** From now on, a web gets the parity that it wants, unless that leaves a gap. */
  void heed(Parities wanted) {
    parities = wanted;
    wanted.forgetPlaces();
  }

  /** One more than the highest numbered register in use. */
  int used() {
    return used;
  }

  /** Places the webs in the given order, pinned ones first, and gives those that do not fit. */
  List<Web> place(List<Web> webs) {
    for (Web web : webs) {
      if (web.isPinned()) occupy(web, web.members.getFirst().register());
      else web.members.forEach(member -> member.assign(Temp.UNASSIGNED));
    }
    List<Web> failed = new ArrayList<>();
    for (Web web : webs) {
      if (web.isPinned()) continue;
      int first = choose(web);
      if (first < 0) failed.add(web);
      else occupy(web, first);
    }
    return failed;
  }

  private int choose(Web web) {
    int crossing = wordsLiveAcrossCalls(web);
    for (Web.Hint hint : web.hints) {
      Slice other = hint.other();
      if (other.temp().register() == Temp.UNASSIGNED) continue;
      int first = other.register() - hint.mine().offset() - coalescer.offset(hint.mine().temp());
      if (fits(web, first, crossing)) return first;
    }
    if (web.prefersVcc() && fits(web, VCC, crossing)) return VCC;
    int parity = parities == null ? Parities.ANY : parities.wantedBy(web);
    for (int first = parity; first >= 0 && first <= used + 1; first += 2) {
      if (fits(web, first, crossing)) return first;
    }
    // In a callable function, each callee-saved register costs a save and a restore.
    if (!function.frame().isKernel() && !bank.isSlot() && crossing == 0) {
      for (int first = web.phase; first < limit; first += web.alignment) {
        if (!needsSaving(first, web.size()) && fits(web, first, 0)) return first;
      }
    }
    for (int first = web.phase; first < limit; first += web.alignment) {
      if (fits(web, first, crossing)) return first;
    }
    return -1;
  }

  private boolean needsSaving(int first, int size) {
    return Convention.isCalleeSaved(bank, first)
        || Convention.isCalleeSaved(bank, first + size - 1);
  }

  /** The first position, from one on, at which a register is taken. */
  int freeUntil(int register, int position) {
    return rangeOf(register).nextOccupied(position);
  }

  /** Since when a register has been free that is so just before a position. */
  int freeSince(int register, int position) {
    return rangeOf(register).lastEnd(position);
  }

  void take(int register, int from, int to) {
    rangeOf(register).add(from, to, Integer.MIN_VALUE);
  }

  private LiveRange rangeOf(int register) {
    while (registers.size() <= register) registers.add(new LiveRange());
    return registers.get(register);
  }

  int wordsLiveAcrossCalls(Web web) {
    int crossing = 0;
    for (int i = 0; i < web.size() && !clobbers.isEmpty(); i++) {
      if (web.words[i].conflictsWith(clobbers)) crossing |= 1 << i;
    }
    return crossing;
  }

  private boolean fits(Web web, int first, int crossing) {
    if (first < 0 || first % web.alignment != web.phase) return false;
    boolean isVcc =
        bank == Bank.SCALAR && first == VCC && web.size() == function.target().maskRegisters();
    if (!isVcc && first > limit - web.size()) return false;
    for (int i = 0; i < web.size(); i++) {
      int number = first + i;
      if (reserved.get(number)) return false;
      if ((crossing >> i & 1) != 0 && !Convention.isCalleeSaved(bank, number)) return false;
      if (number < registers.size() && registers.get(number).conflictsWith(web.words[i])) {
        return false;
      }
    }
    return true;
  }

  private void occupy(Web web, int first) {
    for (int i = 0; i < web.size(); i++) rangeOf(first + i).addAll(web.words[i]);
    for (Temp member : web.members) member.assign(first + coalescer.offset(member));
    if (parities != null) parities.notePlace(web, first);
    if (first < limit) used = Math.max(used, first + web.size());
  }
}
