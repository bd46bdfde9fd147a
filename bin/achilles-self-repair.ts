#!/usr/bin/env node
import { main } from '../src/cli/program';

void main(process.argv.toSpliced(2, 0, 'self-repair'));
