# Gives one of rangegen's own targets the project's language level and warnings.
function(rangegen_own_target target)
    _rangegen_drop_parents_options(${target})
    # Static names repeat from file to file, so a parent's CMAKE_UNITY_BUILD must not apply.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF
        C_STANDARD 23 C_STANDARD_REQUIRED ON CXX_STANDARD 23 CXX_STANDARD_REQUIRED ON
        CXX_SCAN_FOR_MODULES OFF)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion>"
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        "$<$<AND:$<COMPILE_LANGUAGE:C,CXX>,$<BOOL:${RANGEGEN_WERROR}>>:-Werror>")
endfunction()
