foreach(name gen_containers gen_names)
    rangegen_unit_test(${name} rangegen_generator_core)
endforeach()
