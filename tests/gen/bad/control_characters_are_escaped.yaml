defaults: {color: "\e[2J\n"}
