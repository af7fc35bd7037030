// Functions that give the same bits on every machine, which those of <math.h> do not.
//
// Arithmetic, sqrt, floor, ceil and fmod are already exact, as long as the game is compiled with
// -ffp-contract=off and without -ffast-math. Each of these is within one unit in the last place;
// for angles, that holds up to a billion radians.
#pragma once

double fray_sin(double angle);
double fray_cos(double angle);
double fray_tan(double angle);
double fray_asin(double sine);
double fray_acos(double cosine);
double fray_atan2(double y, double x);
double fray_exp(double power);
double fray_ln(double number);
double fray_logarithm(double number, double base);
double fray_pow(double base, double power);
