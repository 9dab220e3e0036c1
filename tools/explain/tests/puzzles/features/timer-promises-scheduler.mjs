import {setTimeout,setImmediate,setInterval,scheduler} from 'timers/promises'
console.log(await setTimeout(10,'result'),await setImmediate('r')); let n=0; for await(const s of setInterval(10,'b')){console.log(s); if(++n==3)break} await scheduler.wait(5); await scheduler.yield(); setTimeout(1000,0,{ref:false}).then(()=>console.log('no')); console.log('end')
