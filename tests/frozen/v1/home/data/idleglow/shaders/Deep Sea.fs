/*{"INPUTS": [{"NAME": "depth", "TYPE": "float", "DEFAULT": 1.0}]}*/
void main() { gl_FragColor = vec4(0.0, 0.0, depth, 1.0); }
