ranges:
	- name: a
