# The compiler flags of every target.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wvla)

# One answer on any machine: the compiler may neither fuse nor reorder floating-point operations.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)

if(PARCLUST_WERROR)
  add_compile_options(-Werror)
endif()

if(PARCLUST_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
