clear_always:
	mov	BYTE PTR [rdi], 0
	ret
clear_if_set:
	cmp	BYTE PTR [rdi], 0
	je	.L3
	mov	BYTE PTR [rdi], 0
.L3:
	ret
