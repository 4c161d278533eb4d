;;; Uniform work is scalar, and arguments are loaded together.
; on gfx942 at -O3
; parameter i64 %a = 6
; parameter i64 %b = 7
; parameter i64 %c = 5
; 2 threads end with 47 47
; 1 x s_load
; 0 x v_mul|v_mad|v_add
  %product = mul i64 %a, %b
  %sum = add i64 %product, %c
  %result = trunc i64 %sum to i32
;;; A majority, a count of bits and a condition take few instructions.
; on gfx942 at -O3
; 12 threads end with 0 11 14 20 26 22 47 10 75 8 50 87
; 3 x v_bfi|v_bcnt|v_addc
; 0 x v_add_u32|v_cndmask
  %y = mul i32 %id, %id
  %z = mul i32 %y, 77777
  %a = and i32 %id, %y
  %b = or i32 %id, %y
  %c = and i32 %b, %z
  %most = or i32 %a, %c
  %bits = call i32 @llvm.ctpop.i32(i32 %z)
  %sum = add i32 %most, %bits
  %more = add i32 %sum, 1
  %large = icmp ugt i32 %y, 50
  %result = select i1 %large, i32 %more, i32 %sum
;;; A step on the back edge costs no second branch.
; on gfx942 at -O3
; parameter i32 %n = 3
; 2 threads end with 9 16
; 0 x s_branch
  br label %start
start:
  br label %loop
loop:
  %x = phi i32 [ %id, %start ], [ %stepped, %back ]
  %i = phi i32 [ 0, %start ], [ %j, %back ]
  %result = mul i32 %x, %x
  %j = add i32 %i, 1
  %again = icmp slt i32 %j, %n
  br i1 %again, label %back, label %done
back:
  %stepped = add i32 %x, %j
  br label %loop
done:
;;; One hint announces two dependences.
; on gfx1100 at -O3
; 3 threads end with 0 1 4
; 1 x s_delay_alu
  %x = uitofp i32 %id to float
  %y = fmul float %x, %x
  %result = fptoui float %y to i32
;;; LDS accesses are paired, and floats packed.
; on gfx942 at -O3
; 3 threads end with 9 10 13
; 1 x ds_write
; 1 x ds_read
; 1 x v_pk_mul_f32
@tile = addrspace(3) global [128 x float] poison
  %mine = getelementptr float, ptr addrspace(3) @tile, i32 %id
  %other = getelementptr float, ptr addrspace(3) %mine, i32 64
  %x = uitofp i32 %id to float
  store float %x, ptr addrspace(3) %mine
  store float 3.0, ptr addrspace(3) %other
  fence syncscope("workgroup") seq_cst
  %a = load float, ptr addrspace(3) %mine
  %b = load float, ptr addrspace(3) %other
  %a2 = fmul float %a, %a
  %b2 = fmul float %b, %b
  %sum = fadd float %a2, %b2
  %result = fptosi float %sum to i32
;;; A signed byte of a word is one instruction, and so is a clamp through a short.
; on gfx1100 at -O3
; 4 threads end with 0 100 -56 44
; 1 x v_bfe_i32
; 1 x v_med3_i32
; 0 x v_lshrrev|v_cndmask
  %word = mul i32 %id, 6553600
  %mixed = xor i32 %word, %id
  %shifted = lshr i32 %mixed, 16
  %byte = trunc i32 %shifted to i8
  %wide = sext i8 %byte to i32
  %below = call i32 @llvm.smin.i32(i32 %wide, i32 100)
  %short = trunc i32 %below to i16
  %small = icmp slt i32 %below, -100
  %clamped = select i1 %small, i16 -100, i16 %short
  %result = sext i16 %clamped to i32
;;; Loads whose addresses are a chain of sums are in flight together.
; on gfx1100 at -O3
; parameter ptr addrspace(1) %in = [64, 5]
; parameter i64 %stride = 32
; 2 threads end with 5 0
; 4 x global_load
; 1 x s_waitcnt vmcnt\(0\)
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %p
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %stride
  %b = load i32, ptr addrspace(1) %q
  %ab = add i32 %a, %b
  %r = getelementptr i8, ptr addrspace(1) %q, i64 %stride
  %c = load i32, ptr addrspace(1) %r
  %abc = xor i32 %ab, %c
  %s = getelementptr i8, ptr addrspace(1) %r, i64 %stride
  %d = load i32, ptr addrspace(1) %s
  %result = sub i32 %abc, %d
;;; Loads from one base are a clause.
; on gfx1030 gfx1100 gfx1201 at -O3
; parameter ptr addrspace(1) %in = [64, 5]
; 2 threads end with 5 0
; 1 x s_clause 2
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(1) %p, i32 16
  %b = load i32, ptr addrspace(1) %q
  %r = getelementptr i32, ptr addrspace(1) %p, i32 32
  %c = load i32, ptr addrspace(1) %r
  %ab = add i32 %a, %b
  %result = xor i32 %ab, %c
